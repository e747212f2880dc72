import pytest

from reldens_admin.engine.problems import RULES
from reldens_admin.workspace.tables import all_tables
from tests.support import reference
from tests.support.rule_cases import CASES


def test_every_rule_has_its_cases():
    assert CASES.keys() == RULES.keys()


@pytest.mark.parametrize("rule", CASES)
def test_the_mistake_fires_its_rule_and_no_other(rule):
    problems = CASES[rule][0]()
    assert {problem.rule for problem in problems} == {rule}
    assert len({problem.identity for problem in problems}) == len(problems)
    for problem in problems:
        assert problem.severity == RULES[rule].severity
        assert problem.column in all_tables()[problem.table].columns()


@pytest.mark.parametrize("rule", CASES)
def test_its_sound_counterpart_has_no_problem(rule):
    assert CASES[rule][1]() == []


def test_the_reference_lists_every_rule():
    page = reference.pages()["rules.md"]
    assert [rule for rule in RULES if f"| `{rule}` |" not in page] == []


@pytest.mark.parametrize("name", ["rules.md", "parameters.md"])
def test_the_docs_are_in_step_with_the_code(name):
    written = (reference.DOCS / name).read_text(encoding="utf-8")
    assert written == reference.pages()[name], f"Run: {reference.COMMAND}"
