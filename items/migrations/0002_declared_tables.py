import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import reldens_admin.workspace.fields


class Migration(migrations.Migration):
    dependencies = [
        ("items", "0001_initial"),
        ("skills", "0002_declared_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="BaselineItem",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
                ("type", models.BigIntegerField(null=True)),
                ("group_id", models.BigIntegerField(null=True)),
                ("label", models.TextField(null=True)),
                ("description", models.TextField(null=True)),
                ("qty_limit", models.BigIntegerField(null=True)),
                ("uses_limit", models.BigIntegerField(null=True)),
                ("useTimeOut", models.BigIntegerField(null=True)),
                ("execTimeOut", models.BigIntegerField(null=True)),
                ("customData", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_items_item",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineItemGroup",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
                ("label", models.TextField(null=True)),
                ("description", models.TextField(null=True)),
                ("files_name", models.TextField(null=True)),
                ("sort", models.BigIntegerField(null=True)),
                ("items_limit", models.BigIntegerField(null=True)),
                ("limit_per_item", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_items_group",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineItemModifier",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("item_id", models.BigIntegerField(null=True)),
                ("key", models.TextField(null=True)),
                ("property_key", models.TextField(null=True)),
                ("operation", models.BigIntegerField(null=True)),
                ("value", models.TextField(null=True)),
                ("maxProperty", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_items_item_modifiers",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineItemType",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_items_types",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ItemGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                ("label", reldens_admin.workspace.fields.Varchar(max_length=255)),
                ("description", reldens_admin.workspace.fields.Text(blank=True, null=True)),
                (
                    "files_name",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True,
                        help_text="In assets/custom/groups.",
                        max_length=255,
                        null=True,
                        verbose_name="icon",
                    ),
                ),
                (
                    "sort",
                    reldens_admin.workspace.fields.Signed(
                        blank=True, null=True, verbose_name="position"
                    ),
                ),
                (
                    "items_limit",
                    reldens_admin.workspace.fields.Signed(default=0, verbose_name="most items"),
                ),
                (
                    "limit_per_item",
                    reldens_admin.workspace.fields.Signed(
                        default=0, verbose_name="most of each item"
                    ),
                ),
            ],
            options={
                "db_table": "items_group",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="ItemType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
            ],
            options={
                "db_table": "items_types",
                "ordering": ["pk"],
            },
        ),
        migrations.AlterModelOptions(
            name="item",
            options={"ordering": ["key"]},
        ),
        migrations.AddField(
            model_name="item",
            name="customData",
            field=reldens_admin.workspace.fields.JsonText(
                blank=True, null=True, verbose_name="custom data"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="description",
            field=reldens_admin.workspace.fields.Varchar(blank=True, max_length=255, null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="execTimeOut",
            field=reldens_admin.workspace.fields.Signed(
                blank=True, null=True, verbose_name="time until it acts (ms)"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="qty_limit",
            field=reldens_admin.workspace.fields.Signed(
                default=0, help_text="0 has no limit.", verbose_name="most that a player can hold"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="useTimeOut",
            field=reldens_admin.workspace.fields.Signed(
                blank=True, null=True, verbose_name="time between uses (ms)"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="uses_limit",
            field=reldens_admin.workspace.fields.Signed(default=1, verbose_name="uses"),
        ),
        migrations.AlterField(
            model_name="item",
            name="key",
            field=reldens_admin.workspace.fields.Varchar(
                db_index=True,
                help_text="Prices, rewards and its images follow a new key.",
                max_length=255,
                validators=[
                    django.core.validators.RegexValidator(
                        "\\A\\w[\\w .-]{0,99}\\Z",
                        "A file is named after it, so use up to 100 letters, digits, _ and -.",
                    )
                ],
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="group",
            field=reldens_admin.workspace.fields.Reference(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="items.itemgroup",
            ),
        ),
        migrations.CreateModel(
            name="ItemModifier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "property_key",
                    reldens_admin.workspace.fields.Varchar(
                        help_text="Such as stats/hp, or statsBase/hp for its maximum.",
                        max_length=255,
                        verbose_name="property",
                    ),
                ),
                ("value", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "maxProperty",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True, max_length=255, null=True, verbose_name="at most the property"
                    ),
                ),
                (
                    "item",
                    reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="modifiers",
                        to="items.item",
                    ),
                ),
                (
                    "operation",
                    reldens_admin.workspace.fields.Reference(
                        db_column="operation",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="skills.operation",
                    ),
                ),
            ],
            options={
                "verbose_name": "modifier",
                "db_table": "items_item_modifiers",
            },
        ),
        migrations.AddField(
            model_name="item",
            name="type",
            field=reldens_admin.workspace.fields.Reference(
                db_column="type",
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="items.itemtype",
            ),
        ),
    ]
