"""Every row of the sample is saved untouched in Chromium, and no byte changes."""

from reldens_admin.panel.links import row_url
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.ownership import children_of, is_part
from reldens_admin.workspace.tables import content_tables
from tests.support.history import everything

#: Sends each page's form as Chromium reads it, without drawing the page. A page whose script
#: builds inputs is opened for real, as is the first of each table.
SAVE_UNDRAWN = """async (urls) => {
  const left = [];
  for (const url of urls) {
    const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
    const body = new URLSearchParams(new FormData(page.querySelector("#content-main > form")));
    const isScripted = page.querySelector(".params");
    const answer = isScripted || (await fetch(url, { method: "POST", body, redirect: "manual" }));
    if (answer.type !== "opaqueredirect") left.push(url);
  }
  return left;
}"""


def test_saving_each_row_of_the_sample_untouched_changes_no_byte(page, sample_game):
    before = everything()
    for table, model in content_tables().items():
        if is_part(model) and not any(before[child.table] for child in children_of(model)):
            continue  # These are on their parents' pages.
        urls = [row_url(table, pk) for pk in before[table]]
        for url in urls[:1]:
            save(page, url)
        for url in page.evaluate(SAVE_UNDRAWN, urls[1:]):
            save(page, url)
    assert everything() == before
    assert not Action.objects.exists()


def save(page, url):
    page.goto(url)
    page.wait_for_function("() => !document.querySelector('.params-form:empty')")
    with page.expect_navigation(wait_until="domcontentloaded"):
        page.get_by_role("button", name="Save", exact=True).click()
    assert "Nothing had changed" in page.locator(".messagelist").inner_text(), url
