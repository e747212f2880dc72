from django.db import migrations


def keep_connection(apps, schema_editor):
    """source.json named its one source by the time of the last pull."""
    alias = schema_editor.connection.alias
    workspace = apps.get_model("workspace", "Workspace").objects.using(alias).first()
    if workspace and workspace.pulled_at and not workspace.is_demo:
        environments = apps.get_model("sync", "Environment").objects.using(alias)
        environments.create(source_id=str(workspace.pulled_at), is_pulled=True)


class Migration(migrations.Migration):
    dependencies = [("sync", "0004_environments"), ("workspace", "0005_note_pulled_tables")]

    operations = [migrations.RunPython(keep_connection, migrations.RunPython.noop)]
