from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

from reldens_admin.team.roles import update_roles


class TeamConfig(AppConfig):
    name = "reldens_admin.team"

    def ready(self) -> None:
        # The signal is sent once for each app that has models, and this one has none.
        post_migrate.connect(update_roles, sender=apps.get_app_config("auth"))
