"""Every URL that the resolver knows, filled in with rows of the demo game."""

from typing import NamedTuple

from django.urls import get_resolver, resolve
from django.utils.regex_helper import normalize
from django.views.generic import RedirectView

#: For the parameters that do not take the number 1.
SAMPLES = {
    "app_label": "auth",
    "column": "private_params",
    "digest": "0" * 64,
    "kind": "object",
    "name": "npc",
    "suffix": "png",
    "table": "objects",
    "url": "nothing/here/at/all",
}


class Route(NamedTuple):
    #: The view's name, or the pattern of one that has none.
    name: str
    url: str


def _patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        regex = prefix + entry.pattern.regex.pattern.lstrip("^")
        if hasattr(entry, "url_patterns"):
            yield from _patterns(entry, regex)
        elif getattr(entry.callback, "view_class", None) is not RedirectView:  # Only an alias.
            yield regex, entry


def routes():
    found = {}
    for regex, entry in _patterns(get_resolver()):
        template, parameters = normalize(regex)[0]
        values = {name: SAMPLES.get(name, 1) for name in parameters}
        model_admin = getattr(entry.callback, "model_admin", None)
        if model_admin and (row := model_admin.model._default_manager.first()):
            values["object_id"] = row.pk
        match = resolve(url := f"/{template % values}")
        if url not in found:  # Else one of our views stands in for the admin's.
            assert match.func is entry.callback, f"{url} misses {regex}: add to SAMPLES"
            found[url] = Route(match.view_name if entry.name else template, url)
    return list(found.values())
