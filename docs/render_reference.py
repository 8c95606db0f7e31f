"""Renders the docstrings of the public names as Markdown, with griffe2md."""

import re
from functools import cache
from pathlib import Path

import griffe
import mdformat
from griffe2md import prepare_context, prepare_env

import slt_gui

# Each page has the public names from these parts of the package.
TOPICS = {
    "Samples and files": (
        "core.sample",
        "core.decimals",
        "core.refusal",
        "files",
        "figures",
        "model",
        "lessons",
        "homework",
        "reports.gradebook",
    ),
    "Fit and capacity": ("core.classes", "core.erm", "core.capacity", "core.certainty"),
    "Bounds and selection": ("core.bounds", "core.selection", "reports.comparison", "reports.srm"),
    "Learners and experiments": (
        "core.distributions",
        "core.learners",
        "core.online",
        "reports.validation",
        "core.regularisation",
        "reports.regularisation",
        "core.experiments",
        "core.report",
        "sklearn",
    ),
    "Proofs": ("core.proofs", "core.diagram"),
    "Classes and hypotheses": (
        "core.hypotheses",
        "core.hypothesis_class",
        "core.parameters",
        "core.picture",
        "core.printed_rules",
        "core.search",
    ),
}
# Members of public classes that only the package itself uses, under the class that defines them.
INTERNAL = {
    "Match": "experts horizon losses weights shares in_play rest is_renewed",
    "Bound": "evidence",
    "Box": "xs ys mesh padded within around",
    "Capacity": "describe",
    "Conditions": "is_held_out candidates of",
    "Configurable": "parameters",
    "Count": "out_of brief",
    "Distribution": "task for_trial describe examples rounded empty_sample support spread_inputs test_set",
    "Estimate": "brief",
    "Fit": "checkpoint can_go_on errors_range",
    "Learner": "tasks charted_levels charts_true_risk main_choice objection checked at_level "
    "describe_family describe",
    "MarginLabelings": "points has_bias",
    "Predictor": "task fitted_to predict_canonical picture",
    "Proof": "explains again controls thumbnail steps objection controls_at declared dragged",
    "Sample": "task with_rows merged",
    "SearchState": "costs perfect_score ceiling is_exhausted stride share_done start tied "
    "loss_of lower_ceiling take attempt",
    "Solver": "resume",
    "VCDimension": "brief",
}
# These are public for what their docstrings list, and for nothing else.
AS_LISTED = {"Choice", "Document", "Flag", "Integer", "Lesson", "Reading", "Real", "Span"}
INTRODUCTION = """# Reference

Every name is at the top of the package (`import slt_gui as slt`), except `ERMClassifier`, which is in
`slt_gui.sklearn`. Bad input raises a `Refusal`, which is a `ValueError`. A member that is not listed may
change. [Classes](../classes.md#what-is-exact-and-what-is-cut-short) gives each function's default effort.

| Page | Names |
|---|---|
"""
STYLE = {
    "summary": False,
    "show_bases": False,
    "show_root_full_path": False,
    "show_root_members_full_path": False,
    "show_object_full_path": False,
    "show_signature_annotations": True,
    "line_length": 90,
    "filters": ["!."],  # members are chosen by `members_of`
}
TEMPLATES = prepare_env()  # `render_object_docs` would compile them again for each name

LISTS = (
    griffe.DocstringSectionParameters,
    griffe.DocstringSectionOtherParameters,
    griffe.DocstringSectionAttributes,
)


@cache
def public_objects():
    package = griffe.load(
        "slt_gui",
        search_paths=[Path(__file__).parents[1]],
        docstring_parser="google",
        docstring_options={"warnings": False},
    )
    return [package[name].final_target for name in slt_gui.__all__] + [package["sklearn.ERMClassifier"]]


def listed(owner):
    """Return the entries of a docstring's lists, by name."""
    sections = owner.docstring.parsed if owner.docstring else []
    return {
        each.name.lstrip("*"): each
        for section in sections
        if isinstance(section, LISTS)
        for each in section.value
    }


def members_of(public_class):
    """Return the public members of a class, less those that a public base class documents."""
    if public_class.name in AS_LISTED:
        return []
    public_bases = [base for base in public_class.mro() if base in public_objects()]
    members = {
        name: member
        for owner in [*reversed(public_class.mro()), public_class]
        for name, member in owner.members.items()
        if not any(name in base.all_members for base in public_bases)
    }
    return [
        member
        for name, member in members.items()
        if not name.startswith("_") and name not in INTERNAL.get(member.parent.name, "").split()
    ]


def description_of(attribute, public_class):
    """Return what its own docstring says of an attribute, or else what a class's list says."""
    if attribute.docstring:
        return attribute.docstring.value
    entry = (listed(attribute.parent) | listed(public_class)).get(attribute.name)
    return entry and entry.description


def undocumented():
    """Yield each public name, member and parameter that has no description."""
    for public in public_objects():
        members = members_of(public) if public.is_class else []
        for each in (public, *members):
            name = each.name if each is public else f"{public.name}.{each.name}"
            if not (description_of(each, public) if each.is_attribute else each.docstring):
                yield name
            if each.is_function or is_constructed(each):
                described = {"self", "cls", *listed(public), *listed(each)}
                yield from (f"{name}({one.name})" for one in each.parameters if one.name not in described)


def is_constructed(each):
    """Whether it is a class that users make, which its docstring shows by listing arguments."""
    sections = each.docstring.parsed if each.is_class and each.docstring else []
    return any(section.kind is griffe.DocstringSectionKind.parameters for section in sections)


def complete_lists(each):
    """Add a class's other attributes to its docstring's list. Types are left to the signature."""
    sections = each.docstring.parsed
    if each.is_class:
        attributes = [
            griffe.DocstringAttribute(member.name, description=description_of(member, each) or "")
            for member in members_of(each)
            if member.is_attribute and member.name not in listed(each)
        ]
        own = [section for section in sections if isinstance(section, griffe.DocstringSectionAttributes)]
        if own:
            own[0].value += attributes
        elif attributes:
            sections.append(griffe.DocstringSectionAttributes(attributes))
    for section in sections:
        if isinstance(section, griffe.DocstringSectionOtherParameters):
            section.title = "Parameters of its methods:" if each.is_class else "Options:"
        for item in section.value if isinstance(section, LISTS) else ():
            item.name, item.annotation = item.name.lstrip("*"), None
            # A list's entry starts in lower case, and a property's docstring as a sentence does.
            item.description = re.sub(
                r"^(?!False|None)[A-Z](?=[a-z ])",
                lambda first: first[0].lower(),
                " ".join(item.description.split()),
            )


def render(each, heading_level):
    complete_lists(each)
    if is_constructed(each):
        each.members["__init__"].returns = None
    style = STYLE | {"heading_level": heading_level, "merge_init_into_class": is_constructed(each)}
    text = TEMPLATES.get_template(f"{each.kind.value}.md.jinja").render(**prepare_context(each, style))
    # The tool links each attribute to an anchor that GitHub does not make.
    return re.sub(r"\[(\*\*\S+\*\*)\]\(#.*?\)", r"\1", mdformat.text(text))


def entry(public):
    methods = [each for each in members_of(public) if each.is_function] if public.is_class else []
    return "\n".join([render(public, 2), *(render(method, 3) for method in methods)])


def reference_pages():
    """Return the text of each page, by its file's name."""
    topics = {topic: [] for topic in TOPICS}
    for each in sorted(public_objects(), key=lambda each: (each.is_class, each.name)):
        (topic,) = (name for name, parts in TOPICS.items() if each.path.split(".", 1)[1].startswith(parts))
        topics[topic].append(each)
    pages = {"README.md": INTRODUCTION}
    for topic, members in topics.items():
        file = f"{topic.lower().replace(' ', '-')}.md"
        pages[file] = f"# {topic}\n\n" + "\n".join(map(entry, members))
        pages["README.md"] += f"| [{topic}]({file}) | {', '.join(f'`{each.name}`' for each in members)} |\n"
    return pages
