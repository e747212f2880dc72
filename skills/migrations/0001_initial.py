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
                    name="Skill",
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
                        (
                            "label",
                            reldens_admin.workspace.fields.Varchar(max_length=255, null=True),
                        ),
                    ],
                    options={
                        "db_table": "skills_skill",
                        "ordering": ["key"],
                        "abstract": False,
                        "default_permissions": ("view",),
                    },
                ),
                migrations.CreateModel(
                    name="Stat",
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
                        ("label", reldens_admin.workspace.fields.Varchar(max_length=255)),
                        ("base_value", reldens_admin.workspace.fields.Unsigned(default=0)),
                    ],
                    options={
                        "db_table": "stats",
                        "ordering": ["key"],
                        "abstract": False,
                        "default_permissions": ("view",),
                    },
                ),
                migrations.CreateModel(
                    name="Target",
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
                            "target_key",
                            reldens_admin.workspace.fields.Varchar(
                                max_length=255, verbose_name="key"
                            ),
                        ),
                        (
                            "target_label",
                            reldens_admin.workspace.fields.Varchar(
                                max_length=255, null=True, verbose_name="label"
                            ),
                        ),
                    ],
                    options={
                        "db_table": "target_options",
                        "ordering": ["target_key"],
                        "abstract": False,
                        "default_permissions": ("view",),
                    },
                ),
            ],
        ),
    ]
