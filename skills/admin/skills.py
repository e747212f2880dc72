"""A skill's page, with its attack, projectile, cost, effects and animations."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from reldens_admin.engine.content.skills import ATTACKS, EFFECTS, PROJECTILES
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter
from reldens_admin.panel.pages import game_for
from skills import models
from skills.admin.pictured import PicturedAdmin
from skills.costs import follow_costs
from skills.forms import IMAGE_FIELDS, AnimationForm, SkillForm, StatRowForm
from skills.presets import PRESETS, Preset, preset_named

slots.fill("list-actions", "skills/side_lists.html", models.Skill)
slots.fill("list-actions", "panel/presets.html", models.Skill, presets=PRESETS)

#: The types of skill that use a part, by the prefix of its inline.
_TYPES_OF_PARTS = {"attacks": ATTACKS, "projectiles": PROJECTILES, "target_effects": EFFECTS}
_LIMITS = ["minProperty", "maxProperty"]
_UNREAD = ["key", "minValue", "maxValue"]
#: The options of an inline of modifiers.
MODIFIERS = {
    "form": StatRowForm,
    "fields": ["property_key", "operation", "value", *_LIMITS, *_UNREAD],
    "ignored": _UNREAD,
}


def _preset(request: HttpRequest) -> Preset | None:
    return preset_named(request.GET.get("preset", ""), game_for(request))


@admin.register(models.Skill)
class SkillAdmin(PicturedAdmin):
    form = SkillForm
    change_form_template = "skills/skill_form.html"
    list_display = ["name", "type", "range", "skillDelay", "castTime", "problems"]
    list_filter = ["type", ProblemFilter]
    empty_hint = "Start from a melee attack, a projectile or a heal."
    fieldsets = [
        (
            None,
            {
                "fields": [
                    ("key", "type", "allowSelfTarget"),
                    ("range", "skillDelay", "castTime"),
                    ("criticalChance", "criticalMultiplier", "criticalFixedValue"),
                    "image",
                ]
            },
        ),
        (
            "Movement, uses and range checks",
            {
                "fields": [
                    "customData",
                    ("usesLimit", "autoValidation", "rangeAutomaticValidation"),
                    ("rangePropertyX", "rangePropertyY"),
                    ("rangeTargetPropertyX", "rangeTargetPropertyY"),
                ],
                "classes": ["collapse"],
            },
        ),
    ]
    part_options = {
        models.Attack: {
            "verbose_name_plural": "attack",
            "fields": [
                *("hitDamage", "affectedProperty", "applyDirectDamage"),
                *("attackProperties", "defenseProperties", "aimProperties", "dodgeProperties"),
                *("dodgeFullEnabled", "dodgeOverAimSuccess", "damageAffected", "criticalAffected"),
                "allowEffectBelowZero",
            ],
        },
        models.Projectile: {"verbose_name_plural": "projectile"},
        models.TargetEffect: MODIFIERS,
        models.OwnerEffect: MODIFIERS
        | {"verbose_name": "cost", "verbose_name_plural": "costs, and effects on its user"},
        models.OwnerCondition: {
            "form": StatRowForm,
            "fields": ["property_key", "conditional", "value", "key"],
            "ignored": ["key"],
        },
        models.SkillAnimation: {
            "form": AnimationForm,
            "fields": ["key", *IMAGE_FIELDS, "animationData", "classKey"],
        },
    }

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        preset = _preset(request)
        usual = {"rangeAutomaticValidation": 1, "autoValidation": 0, "allowSelfTarget": 0}
        usual |= {"criticalChance": 0, "criticalMultiplier": 2, "criticalFixedValue": 0}
        asked = super().get_changeform_initial_data(request)
        return usual | (preset.skill if preset else {}) | asked

    def starting_parts(self, request: HttpRequest) -> dict[Any, list[dict[str, Any]]]:
        preset = _preset(request)
        return preset.parts if preset else {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"presets": PRESETS, "types_of_parts": _TYPES_OF_PARTS}
        return super().render_change_form(request, context, *args, **kwargs)

    def after_saving(self, row: Any) -> None:
        follow_costs(row)


@admin.register(models.LevelUpAnimation)
class LevelUpAnimationAdmin(ContentAdmin):
    form = AnimationForm
    list_display = ["__str__", "problems"]
    fields = [("class_path", "level"), tuple(IMAGE_FIELDS), "animationData"]
    empty_hint = "One with no class plays for every player who reaches a new level."
