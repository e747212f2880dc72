"""Takes over its tables' baselines from `sync`."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sync", "0002_extracolumns"),
        ("workspace", "0002_action_undoes"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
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
            ],
        ),
    ]
