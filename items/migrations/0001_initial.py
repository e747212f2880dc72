"""Takes over models from `objects`. Their tables stay as they are."""

from django.db import migrations, models

import reldens_admin.workspace.fields


class Migration(migrations.Migration):
    dependencies = [
        ("objects", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Item",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "key",
                            reldens_admin.workspace.fields.Varchar(max_length=255, unique=True),
                        ),
                        ("label", reldens_admin.workspace.fields.Varchar(max_length=255)),
                    ],
                    options={
                        "db_table": "items_item",
                        "ordering": ["key"],
                        "abstract": False,
                        "default_permissions": ("view",),
                    },
                ),
                migrations.CreateModel(
                    name="RewardModifier",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                        ("property_key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                        ("value", reldens_admin.workspace.fields.Varchar(max_length=255)),
                    ],
                    options={
                        "db_table": "rewards_modifiers",
                        "ordering": ["key"],
                        "abstract": False,
                        "default_permissions": ("view",),
                    },
                ),
            ],
        ),
    ]
