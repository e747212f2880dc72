from django.conf import settings
from django.db import migrations
from django.utils import timezone


def give_tokens_to_their_makers(apps, schema_editor):
    database = schema_editor.connection.alias
    tokens = apps.get_model("api", "Token").objects.using(database)
    for user in apps.get_model(settings.AUTH_USER_MODEL).objects.using(database):
        made = tokens.filter(created_by=user.username)
        made.update(owner=user)
        if not user.is_active:
            made.filter(revoked_at=None).update(revoked_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("api", "0002_token_owner")]

    operations = [migrations.RunPython(give_tokens_to_their_makers, migrations.RunPython.noop)]
