"""A class's page: its own columns, and all of its levels in one grid."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from reldens_admin.engine import js
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.permissions import require_all
from reldens_admin.panel.side_panel import MAX_PROBLEMS
from reldens_admin.panel.uploads import UploadField
from reldens_admin.workspace import holdings
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.deletion import Deletion
from reldens_admin.workspace.models import Content
from skills.admin.pictured import PicturedAdmin
from skills.admin.skills import MODIFIERS
from skills.forms import ImageForm
from skills.grid import formula, saving
from skills.grid.drawing import Grid
from skills.grid.edits import KEPT, YES, Edits, Typed
from skills.grid.sheet import Sheet
from skills.grid.views import EditsField, redraw
from skills.models import ClassPath, ClassSkill, ClassTitle, Level, LevelModifier, LevelSet

_PLAYER_SIZE, _USUAL_SIZE = "client/players/size", {"width": 52, "height": 71}

slots.fill("delete-notes", "skills/class_deletion.html", ClassPath)


class ClassForm(ImageForm):
    image = UploadField(
        "image", label="Sprite", help_text="Three frames each for down, left, right and up."
    )
    edits = EditsField(required=False, label="Levels")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._class_id, self._set_id = self.instance.pk, self.instance.levels_set_id
        if self._class_id is None:
            self.initial["edits"] = str(Edits({1: {KEPT: Typed("", YES)}}))

    def also_shown(self) -> list[Content]:
        return list(filter(None, [self.instance.levels_set]))

    def grid(self) -> Grid:
        """As this person has left it."""
        set_id, edits = self._set_id, Edits()
        with suppress(forms.ValidationError):
            edits = self.fields["edits"].clean(self["edits"].value())
            if "levels_set" in self.changed_data and self.is_bound:
                chosen = self.fields["levels_set"].clean(self["levels_set"].value())
                set_id = chosen and chosen.pk
        return Grid(Sheet.load(self._class_id, set_id), edits)

    def clean_edits(self) -> Edits:
        if not (edits := self.cleaned_data["edits"]):
            return Edits()
        grid = self.grid()
        if complaints := [*saving.catch_up(grid), *grid.mistakes][:MAX_PROBLEMS]:
            self.data = {key: self.data[key] for key in self.data} | {"edits": str(grid.edits)}
            raise forms.ValidationError(complaints)
        return edits  # type: ignore[no-any-return]


@admin.register(ClassPath)
class ClassAdmin(PicturedAdmin):
    form = ClassForm
    change_form_template = "skills/class_form.html"
    fields = [("key", "label", "enabled"), ("levels_set", "image")]
    list_display = ["key", "label", "enabled", "top_level", "skills", "players", "problems"]
    empty_hint = "Every player needs a class. Add one, and give it levels and skills."

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        """The grid has its titles and its skills."""
        return []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "levels_set":
            field.required, field.empty_label = False, "A new set of its own"
        return field

    def get_urls(self) -> list[URLPattern]:
        return [path("grid/", redraw, name="skills_classpath_grid"), *super().get_urls()]

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        levels = Level.objects.filter(level_set__in=[row.levels_set_id for row in rows])
        tops = dict(levels.order_by().values_list("level_set").annotate(Max("key")))
        unlocks = ClassSkill.objects.filter(class_path__in=rows).values_list("class_path")
        skills = dict(unlocks.annotate(Count("skill", distinct=True)))
        players = holdings.counted(ClassPath.held_in[0], [row.pk for row in rows])
        for row in rows:
            row.counts = tops.get(row.levels_set_id), skills.get(row.pk, 0), players[row.pk]

    @admin.display(description="highest level")
    def top_level(self, row: Any) -> Any:
        return row.counts[0]

    def skills(self, row: Any) -> Any:
        return row.counts[1]

    def players(self, row: Any) -> Any:
        return f"{row.counts[2]:,}"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"grid": context["adminform"].form.grid(), "formula_advice": formula.ADVICE}
        size = js.spread(game_for(request).config.get(_PLAYER_SIZE))
        context["frame"] = [size.get(side, usual) for side, usual in _USUAL_SIZE.items()]
        if (row := kwargs.get("obj")) and row.levels_set and request.method == "GET":
            context["sharers"] = row.levels_set.classes.exclude(pk=row.pk)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        edits, is_moved = (
            form.cleaned_data.get("edits") or Edits(),
            "levels_set" in form.changed_data,
        )
        if obj.levels_set is None and (edits or is_moved or not change):
            obj.levels_set = LevelSet.objects.create(key=saving.free_set_key(obj), autoFillRanges=1)
            edits.cells.setdefault(1, {KEPT: Typed("", YES)})
        super().save_model(request, obj, form, change)
        if edits:
            saving.save(obj, edits)
        if is_moved:
            saving.follow_set(obj)
        require_all(request, current_draft().changes)

    def delete_rows(self, rows: list[Any]) -> None:
        """A set of levels goes with the last class that uses it."""
        super().delete_rows(rows)
        for level_set in LevelSet.objects.filter(pk__in=[row.levels_set_id for row in rows]):
            deletion = Deletion(LevelSet, [level_set.pk])
            borrowed = [u for u in deletion.cascades if u.link.source in (ClassTitle, ClassSkill)]
            if not (deletion.obstacles or borrowed):
                level_set.delete()

    def duplicate(self, row: Any) -> Any:
        return saving.duplicate(row)


@admin.register(Level)
class LevelAdmin(ContentAdmin):
    """For the gains that a cell of the grid cannot say."""

    part_options = {LevelModifier: MODIFIERS}

    class Media:
        css = {"all": ["skills/skills.css"]}
