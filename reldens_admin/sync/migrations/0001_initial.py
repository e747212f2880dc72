import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
                ("object_asset_id", models.BigIntegerField(primary_key=True, serialize=False)),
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
            name="BaselineChangePoint",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("room_id", models.BigIntegerField(null=True)),
                ("tile_index", models.BigIntegerField(null=True)),
                ("next_room_id", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_rooms_change_points",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineConfig",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("scope", models.TextField(null=True)),
                ("path", models.TextField(null=True)),
                ("value", models.TextField(null=True)),
                ("type", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_config",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineConfigType",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("label", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_config_types",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineGameFile",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("path", models.TextField(null=True)),
                ("digest", models.TextField(null=True)),
                ("size", models.BigIntegerField(null=True)),
                ("width", models.BigIntegerField(null=True)),
                ("height", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_game_files",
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
            name="BaselineReturnPoint",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("room_id", models.BigIntegerField(null=True)),
                ("direction", models.TextField(null=True)),
                ("x", models.BigIntegerField(null=True)),
                ("y", models.BigIntegerField(null=True)),
                ("is_default", models.BigIntegerField(null=True)),
                ("from_room_id", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_rooms_return_points",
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
            name="BaselineRoom",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("name", models.TextField(null=True)),
                ("title", models.TextField(null=True)),
                ("map_filename", models.TextField(null=True)),
                ("scene_images", models.TextField(null=True)),
                ("room_class_key", models.TextField(null=True)),
                ("server_url", models.TextField(null=True)),
                ("customData", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_rooms",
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
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(unique=True)),
                ("name", models.CharField(max_length=100)),
                ("author", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Not in the game yet"),
                            ("applied", "In the game"),
                            ("withdrawn", "Withdrawn"),
                            ("former", "In an earlier game"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("applied_at", models.DateTimeField(null=True)),
                ("applied_to", models.TextField(blank=True)),
                ("published_by", models.TextField(blank=True)),
                ("change_count", models.PositiveIntegerField()),
                ("stored_changes", models.JSONField()),
                ("up", models.TextField()),
                ("down", models.TextField()),
            ],
            options={
                "ordering": ["number"],
                "default_permissions": (),
            },
        ),
    ]
