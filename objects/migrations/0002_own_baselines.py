"""Takes over its baselines from `sync`, and hands models to `items` and `skills`."""

import django.db.models.deletion
from django.db import migrations, models

import reldens_admin.workspace.fields


class Migration(migrations.Migration):
    dependencies = [
        ("items", "0001_initial"),
        ("objects", "0001_initial"),
        ("skills", "0001_initial"),
        ("sync", "0002_extracolumns"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="BaselineAnimation",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("animationKey", models.TextField(null=True)),
                        ("animationData", models.TextField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_animations",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineAsset",
                    fields=[
                        ("object_id", models.BigIntegerField(null=True)),
                        (
                            "object_asset_id",
                            models.BigIntegerField(primary_key=True, serialize=False),
                        ),
                        ("asset_type", models.TextField(null=True)),
                        ("asset_key", models.TextField(null=True)),
                        ("asset_file", models.TextField(null=True)),
                        ("extra_params", models.TextField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_assets",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineGameObject",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("room_id", models.BigIntegerField(null=True)),
                        ("layer_name", models.TextField(null=True)),
                        ("tile_index", models.BigIntegerField(null=True)),
                        ("class_type", models.BigIntegerField(null=True)),
                        ("object_class_key", models.TextField(null=True)),
                        ("client_key", models.TextField(null=True)),
                        ("title", models.TextField(null=True)),
                        ("private_params", models.TextField(null=True)),
                        ("client_params", models.TextField(null=True)),
                        ("enabled", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineObjectSkill",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("skill_id", models.BigIntegerField(null=True)),
                        ("target_id", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_skills",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineObjectStat",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("stat_id", models.BigIntegerField(null=True)),
                        ("base_value", models.BigIntegerField(null=True)),
                        ("value", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_stats",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineObjectType",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("key", models.TextField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_types",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselinePrice",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("item_key", models.TextField(null=True)),
                        ("required_item_key", models.TextField(null=True)),
                        ("required_quantity", models.BigIntegerField(null=True)),
                        ("auto_remove_requirement", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_items_requirements",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineRespawn",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("respawn_time", models.BigIntegerField(null=True)),
                        ("instances_limit", models.BigIntegerField(null=True)),
                        ("layer", models.TextField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_respawn",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineReward",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("item_id", models.BigIntegerField(null=True)),
                        ("modifier_id", models.BigIntegerField(null=True)),
                        ("experience", models.BigIntegerField(null=True)),
                        ("drop_rate", models.BigIntegerField(null=True)),
                        ("drop_quantity", models.BigIntegerField(null=True)),
                        ("is_unique", models.BigIntegerField(null=True)),
                        ("was_given", models.BigIntegerField(null=True)),
                        ("has_drop_body", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_rewards",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineSaleReward",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("object_id", models.BigIntegerField(null=True)),
                        ("item_key", models.TextField(null=True)),
                        ("reward_item_key", models.TextField(null=True)),
                        ("reward_quantity", models.BigIntegerField(null=True)),
                        ("reward_item_is_required", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_items_rewards",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="BaselineStockItem",
                    fields=[
                        ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                        ("owner_id", models.BigIntegerField(null=True)),
                        ("item_id", models.BigIntegerField(null=True)),
                        ("qty", models.BigIntegerField(null=True)),
                        ("remaining_uses", models.BigIntegerField(null=True)),
                        ("is_active", models.BigIntegerField(null=True)),
                    ],
                    options={
                        "db_table": "baseline_objects_items_inventory",
                        "default_permissions": (),
                    },
                ),
                migrations.AlterField(
                    model_name="price",
                    name="item",
                    field=reldens_admin.workspace.fields.Reference(
                        db_column="item_key",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                        to_field="key",
                    ),
                ),
                migrations.AlterField(
                    model_name="price",
                    name="required_item",
                    field=reldens_admin.workspace.fields.Reference(
                        db_column="required_item_key",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                        to_field="key",
                        verbose_name="costs",
                    ),
                ),
                migrations.AlterField(
                    model_name="reward",
                    name="item",
                    field=reldens_admin.workspace.fields.Reference(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                    ),
                ),
                migrations.AlterField(
                    model_name="reward",
                    name="modifier",
                    field=reldens_admin.workspace.fields.Reference(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.rewardmodifier",
                    ),
                ),
                migrations.AlterField(
                    model_name="salereward",
                    name="item",
                    field=reldens_admin.workspace.fields.Reference(
                        db_column="item_key",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                        to_field="key",
                    ),
                ),
                migrations.AlterField(
                    model_name="salereward",
                    name="reward_item",
                    field=reldens_admin.workspace.fields.Reference(
                        db_column="reward_item_key",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                        to_field="key",
                        verbose_name="pays",
                    ),
                ),
                migrations.AlterField(
                    model_name="objectstat",
                    name="stat",
                    field=reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="skills.stat",
                    ),
                ),
                migrations.AlterField(
                    model_name="stockitem",
                    name="item",
                    field=reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="items.item",
                    ),
                ),
                migrations.AlterField(
                    model_name="objectskill",
                    name="skill",
                    field=reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="skills.skill",
                    ),
                ),
                migrations.AlterField(
                    model_name="objectskill",
                    name="target",
                    field=reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="skills.target",
                    ),
                ),
                migrations.DeleteModel(
                    name="Item",
                ),
                migrations.DeleteModel(
                    name="RewardModifier",
                ),
                migrations.DeleteModel(
                    name="Skill",
                ),
                migrations.DeleteModel(
                    name="Stat",
                ),
                migrations.DeleteModel(
                    name="Target",
                ),
            ],
        ),
    ]
