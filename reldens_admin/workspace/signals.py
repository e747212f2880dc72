from django.dispatch import Signal

#: Sent with `tables`, a set of names, inside the transaction of an action or a pull.
tables_changed = Signal()
#: Sent with `changes` and `author` before an action is kept. A UserError refuses it.
committing = Signal()
