"""What the Changes page says about the ticked things."""

from collections.abc import Collection, Sequence
from typing import Any

from django.http import HttpRequest, QueryDict

from reldens_admin.sync import selection
from reldens_admin.sync.selection.ticks import only_values, ticked_ids
from reldens_admin.sync.summary import Group
from reldens_admin.workspace.changes import Change


def choice_context(
    request: HttpRequest,
    groups: Sequence[Group],
    changes: Sequence[Change],
    boxes: Collection[str] = (),
) -> dict[str, Any]:
    """For sync/choice.html. `boxes` has the ids of the things whose tick boxes are on the page."""
    ids = [each.id for each in groups]
    ticked = ticked_ids(request.GET, ids)
    chosen = selection.among(groups, ticked, changes)
    query = QueryDict(mutable=True)
    if len(ticked) < len(ids):
        query["choosing"] = "1"
        query.setlist("only", only_values(ids, ticked))
    return {
        "things": len(ids),
        "ticked": ticked,
        "ticked_elsewhere": only_values(ids, ticked, boxes=boxes),
        "selection": chosen,
        "staying": len(ids) - len(ticked) - len(chosen.reasons),
        "choice": [(name, value) for name, values in query.lists() for value in values],
        "choice_query": query.urlencode(safe=":"),
    }
