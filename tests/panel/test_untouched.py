"""Every row of the sample is saved untouched in Chromium, and no byte changes."""

from config.models import Config
from reldens_admin.panel.links import row_url
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.ownership import children_of, family, is_part
from reldens_admin.workspace.tables import content_tables
from tests.support.history import everything

#: Sends each page's form as Chromium reads it, without drawing the page. Returns those refused.
SAVE_UNDRAWN = """async (urls) => {
  const refused = [];
  for (const url of urls) {
    const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
    const body = new URLSearchParams(new FormData(page.querySelector("#content-main > form")));
    const answer = await fetch(url, { method: "POST", body, redirect: "manual" });
    if (answer.type !== "opaqueredirect") refused.push(url);
  }
  return refused;
}"""


def has_json_editor(model):
    fields = (field for each in family(model) for field in each.columns().values())
    return any(getattr(field, "vocabulary", ()) for field in fields)


def save(page, url):
    page.goto(url)
    page.wait_for_function("() => !document.querySelector('.params-form:empty')")
    with page.expect_navigation(wait_until="domcontentloaded"):
        page.get_by_role("button", name="Save", exact=True).click()
    assert "Nothing had changed" in page.locator(".messagelist").inner_text(), url


def test_saving_each_row_of_the_sample_untouched_changes_no_byte(page, sample_game):
    before, plain = everything(), []
    for table, model in content_tables().items():
        is_on_its_parents_page = is_part(model) and not any(
            before[child.table] for child in children_of(model)
        )
        if is_on_its_parents_page or model is Config:  # Settings have a test of their own.
            continue
        for url in (row_url(table, pk) for pk in before[table]):
            if has_json_editor(model):
                save(page, url)
            else:
                plain.append(url)
    assert page.evaluate(SAVE_UNDRAWN, plain) == []
    assert everything() == before
    assert not Action.objects.exists()
