import django.db.models.deletion
from django.db import migrations, models

import reldens_admin.workspace.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="BaselineChatType",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
                ("show_tab", models.BigIntegerField(null=True)),
                ("also_show_in_type", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_chat_message_types",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineRewardEvent",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("label", models.TextField(null=True)),
                ("description", models.TextField(null=True)),
                ("handler_key", models.TextField(null=True)),
                ("event_key", models.TextField(null=True)),
                ("event_data", models.TextField(null=True)),
                ("position", models.BigIntegerField(null=True)),
                ("enabled", models.BigIntegerField(null=True)),
                ("active_from", models.TextField(null=True)),
                ("active_to", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_rewards_events",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RewardEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    reldens_admin.workspace.fields.Varchar(
                        help_text="Text, or the key of a snippet.", max_length=255
                    ),
                ),
                (
                    "description",
                    reldens_admin.workspace.fields.Varchar(blank=True, max_length=255, null=True),
                ),
                (
                    "handler_key",
                    reldens_admin.workspace.fields.Varchar(
                        default="login", max_length=255, verbose_name="handler"
                    ),
                ),
                (
                    "event_key",
                    reldens_admin.workspace.fields.Varchar(
                        default="reldens.joinRoomEnd", max_length=255, verbose_name="game event"
                    ),
                ),
                (
                    "event_data",
                    reldens_admin.workspace.fields.JsonText(max_length=255, verbose_name="reward"),
                ),
                ("position", reldens_admin.workspace.fields.Unsigned(default=0)),
                (
                    "enabled",
                    reldens_admin.workspace.fields.Flag(
                        blank=True, choices=[(1, "Yes"), (0, "No")], default=1, null=True
                    ),
                ),
                (
                    "active_from",
                    reldens_admin.workspace.fields.DateTime(
                        blank=True,
                        help_text="Such as 2030-12-24 18:00. Leave it empty for no limit.",
                        max_length=255,
                        null=True,
                    ),
                ),
                (
                    "active_to",
                    reldens_admin.workspace.fields.DateTime(
                        blank=True,
                        help_text="Such as 2030-12-24 18:00. Leave it empty for no limit.",
                        max_length=255,
                        null=True,
                    ),
                ),
            ],
            options={
                "db_table": "rewards_events",
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="ChatType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=50)),
                (
                    "show_tab",
                    reldens_admin.workspace.fields.Flag(
                        blank=True,
                        choices=[(1, "Yes"), (0, "No")],
                        null=True,
                        verbose_name="has a tab",
                    ),
                ),
                (
                    "also_show_in",
                    reldens_admin.workspace.fields.Reference(
                        blank=True,
                        db_column="also_show_in_type",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="features.chattype",
                        verbose_name="also shows in",
                    ),
                ),
            ],
            options={
                "db_table": "chat_message_types",
                "ordering": ["pk"],
            },
        ),
    ]
