"""A run's highlights as HTML, for a notebook."""

from jinja2 import Environment

from basketry import highlights
from basketry.flags import with_flags
from basketry.marts import Marts

# The classes keep MathJax from reading the text between two dollar signs as a formula.
_TEMPLATE = """
<div class="tex2jax_ignore mathjax_ignore">
<p><strong>{{ size }}</strong><br>{{ found }}</p>
{% for listing in listings if listing %}
<p>{{ listing.title }}</p>
<table>
<tr>
{% for header in listing.names %}<th style="text-align: left">{{ header }}</th>{% endfor %}
{% for header in listing.figures %}<th style="text-align: right">{{ header }}</th>{% endfor %}
</tr>
{% for row in listing.rows %}
<tr>
{% for cell in row %}
<td style="text-align: {{ 'left' if loop.index <= listing.names | length else 'right' }}">
{{- cell -}}
</td>
{% endfor %}
</tr>
{% endfor %}
</table>
{% endfor %}
<p>{{ remarks }}</p>
<details open><summary>How the data was read</summary>
<ul>{% for choice in choices %}<li>{{ choice }}</li>{% endfor %}</ul>
</details>
</div>
"""


def as_html(marts: Marts, choices: list[str]) -> str:
    size, found = highlights.headline(marts)
    template = Environment(autoescape=True, trim_blocks=True).from_string(_TEMPLATE)
    return template.render(
        size=size,
        found=found,
        listings=[highlights.findings(marts), highlights.evaluation(marts)],
        remarks=with_flags(marts.summary()["note"] or ""),
        choices=choices,
    )
