from django.db import migrations

#: The content tables of the first release.
PULLED = [
    "config",
    "config_types",
    "objects",
    "objects_animations",
    "objects_assets",
    "objects_items_inventory",
    "objects_items_requirements",
    "objects_items_rewards",
    "objects_skills",
    "objects_stats",
    "objects_types",
    "respawn",
    "rewards",
    "rooms",
    "rooms_change_points",
    "rooms_return_points",
]


def note_pulled_tables(apps, schema_editor):
    database = schema_editor.connection.alias
    apps.get_model("workspace", "Workspace").objects.using(database).update(pulled_tables=PULLED)
    # The reports have other scopes now, and are made again when somebody asks.
    apps.get_model("workspace", "Report").objects.using(database).delete()


class Migration(migrations.Migration):
    dependencies = [("workspace", "0004_declared_tables")]

    operations = [migrations.RunPython(note_pulled_tables, migrations.RunPython.noop)]
