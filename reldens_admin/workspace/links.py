"""Finding the rows that refer to rows that do not exist."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef

from reldens_admin.engine.collation import fold
from reldens_admin.engine.game import BrokenLink
from reldens_admin.workspace.tables import content_tables, references


def broken_links() -> Iterator[BrokenLink]:
    for table, model in content_tables().items():
        for field in references(model):
            target: Any = field.related_model
            key = field.target_field.attname
            targets = target._base_manager.all()
            rows = model._base_manager.exclude(
                Exists(targets.filter(**{key: OuterRef(field.attname)}))
            )
            if field.blank:
                rows = rows.exclude(**{field.attname: None})
            found = list(rows.order_by("pk").values_list("pk", field.attname))
            # With nothing to compare against, the table was most likely left out of the pull.
            if not found or not targets.exists():
                continue
            # MySQL matches a text key in any letter case.
            texts = set() if field.target_field.primary_key else targets.values_list(key, flat=True)
            spellings = set(map(fold, texts))
            for pk, value in found:
                if not (isinstance(value, str) and fold(value) in spellings):
                    yield BrokenLink(table, pk, str(field.column), value, target._meta.verbose_name)
