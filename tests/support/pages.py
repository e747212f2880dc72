"""Submitting admin forms as a browser would."""

from benchmarks.client import form_data


def read_form(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return form_data(response.text)


def submit(client, url, **values):
    """Open the page, change these inputs and save."""
    return client.post(url, read_form(client, url) | values)


def field_errors(response):
    """The main form's errors, by field."""
    return {
        name: " ".join(errors) for name, errors in response.context["adminform"].form.errors.items()
    }
