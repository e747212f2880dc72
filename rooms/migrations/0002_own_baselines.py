"""Takes over its tables' baselines from `sync`."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0001_initial"),
        ("sync", "0002_extracolumns"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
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
            ],
        ),
    ]
