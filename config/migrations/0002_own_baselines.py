"""Takes over its tables' baselines from `sync`."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0001_initial"),
        ("sync", "0002_extracolumns"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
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
            ],
        ),
    ]
