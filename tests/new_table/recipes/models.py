"""Tables that the product has never heard of. This file is all that the app has."""

from django.db import models

from items.models import Item
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import Decimal, Reference, Varchar
from reldens_admin.workspace.links import ImpliesFile
from reldens_admin.workspace.models import Content


class Recipe(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    mentions = (ImpliesFile("key", "custom/recipes/", ".png"),)
    menu = Menu("Crafting")
    list_columns = ("key", "chance")

    key = Varchar()
    chance = Decimal(places=2, default="1.00")

    class Meta:
        db_table = "recipes"


class Ingredient(Content):
    natural_key = ("recipe_id", "item_key")
    parent_field = "recipe"

    recipe = Reference(Recipe, models.CASCADE, null=True, related_name="ingredients")
    item = Reference(Item, models.DO_NOTHING, null=True, to_field="key", db_column="item_key")

    class Meta:
        db_table = "recipe_ingredients"
