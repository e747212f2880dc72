"""The editor for JSON columns: a django-jsonform form over the stored text, and a raw tab.

The text is the truth. The form only ever patches the keys that somebody has changed, so
unknown keys, spacing and order survive, and no default is written into a row.
"""
