from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, post_save


class TeamConfig(AppConfig):
    name = "reldens_admin.team"

    def ready(self) -> None:
        from reldens_admin.team.lockouts import lift_on_new_password
        from reldens_admin.team.roles import update_roles

        post_save.connect(lift_on_new_password, sender="auth.User")
        # The signal is sent once for each app that has models, and this one has none.
        post_migrate.connect(update_roles, sender=apps.get_app_config("auth"))
