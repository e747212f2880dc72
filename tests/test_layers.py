"""What import-linter cannot see: templates, slots and template tags."""

import re
import tomllib

from reldens_admin.panel import slots
from tests.support.games import ROOT

TEMPLATES = list((ROOT / "templates").glob("*/**/*.html"))
#: The folders of templates that are not named for their package.
PACKAGES = dict.fromkeys(("admin", "django", "history", "registration"), "panel")
PACKAGES |= dict.fromkeys(("balance", "editor", "library", "world"), "workbench")


def heights():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers = reversed(contracts["contracts"][0]["layers"])
    return {
        name.rpartition(".")[2]: height
        for height, layer in enumerate(layers)
        for name in layer.split(" | ")
    }


def test_no_template_includes_or_links_to_an_upper_layer():
    height = heights()
    upward = []
    for path in TEMPLATES:
        own = path.relative_to(ROOT / "templates").parts[0]
        named = re.findall(r"""{% (?:include|extends|url) ["'](\w+)[/:]""", path.read_text())
        above = (n for n in named if height[PACKAGES.get(n, n)] > height[PACKAGES.get(own, own)])
        upward += [(path.name, name) for name in above]
    assert len(TEMPLATES) > 50
    assert upward == []


def test_every_slot_that_is_filled_is_on_some_page():
    offered = {n for path in TEMPLATES for n in re.findall(r'{% slot "([\w-]+)"', path.read_text())}
    assert offered == slots._fillings.keys()


def test_only_templates_use_the_projects_template_tags():
    sources = (path for path in ROOT.glob("[a-z]*/**/*.py") if "templatetags" not in path.parts)
    imports = re.compile(r"^from (?!django)\S*templatetags", re.MULTILINE)
    assert [path for path in sources if imports.search(path.read_text())] == []
