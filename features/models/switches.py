from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import Flag, Varchar
from reldens_admin.workspace.models import Content


class Feature(Content):
    """A part of Reldens that a game can turn off."""

    natural_key = ("code",)
    order_matters = True
    unique_keys = (natural_key,)
    menu = Menu("Features", "Switches")
    list_columns = ("title", "code", "is_enabled")

    code = Varchar(help_text="Reldens acts only on the codes of its own features, such as chat.")
    title = Varchar()
    is_enabled = Flag("on", null=True, blank=True, default=1)

    class Meta:
        db_table = "features"
        ordering = ["code"]
