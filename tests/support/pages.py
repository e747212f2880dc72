"""Submitting admin forms as a browser would."""

import html

from django.utils.html import strip_tags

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


def text_of(response):
    """What a page reads as, with single spaces."""
    return " ".join(html.unescape(strip_tags(response.text)).split())
