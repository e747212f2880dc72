"""Features, clans and text."""

from collections.abc import Iterator, Mapping

from reldens_admin.engine.content import known
from reldens_admin.engine.content.features import ClanModifier, Feature, Locale
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule

_LOCALE = "en_US"


@record_rule("feature-teams", Severity.ERROR, Feature, facts=[known.features])
def feature_teams(feature: Feature, is_on: Mapping[str, bool]) -> Iterator[RowProblem]:
    """The feature `rewards` is on, and `teams` is not. The server fails as it starts."""
    if not is_on.get("rewards") or is_on.get("teams"):
        return
    message = "The server fails as it starts, because the feature rewards needs the feature teams."
    if feature.code == "teams":
        repair = Repair("Turn teams on", "is_enabled", 1)
        fix = "Turn teams on, or rewards off."
        yield RowProblem(feature, "is_enabled", message, fix, repair=repair)
    elif feature.code == "rewards" and "teams" not in is_on:
        yield RowProblem(feature, "is_enabled", message, "Add teams, or turn rewards off.")


@record_rule("clan-modifier", Severity.WARNING, ClanModifier)
def clan_modifier(modifier: ClanModifier) -> Iterator[RowProblem]:
    """A clan level has a modifier, which the engine never applies."""
    message = f"The clan modifier {modifier.key} is never applied."
    yield RowProblem(modifier, "key", message, "Delete it, unless a plugin applies it.")


@record_rule("locale-unused", Severity.WARNING, Locale, facts=[known.locales_with_text])
def locale_unused(locale: Locale, with_text: frozenset[int]) -> Iterator[RowProblem]:
    """There are snippets in a locale other than `en_US`, the only one that the game loads."""
    if locale.id in with_text and locale.locale != _LOCALE:
        message = f"Players never see the text in {locale.locale}: the game loads only {_LOCALE}."
        fix = f"Put the text in {_LOCALE}, whatever its language."
        yield RowProblem(locale, "locale", message, fix)
