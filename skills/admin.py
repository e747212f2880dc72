from django.contrib import admin
from django.http import HttpRequest

from reldens_admin.panel.admin import ContentAdmin
from skills.models import Skill


@admin.register(Skill)
class SkillAdmin(ContentAdmin):
    """A skill also needs its attack, its animations and files named for its key.

    The workspace does not hold those, so it cannot make a whole skill or rename one.
    """

    readonly_fields = ["key"]
    empty_hint = "These come with a pull from the game."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
