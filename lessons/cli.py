"""The `density-lessons` command."""

import argparse
import sys
from pathlib import Path

from lessons.files import NOTEBOOKS
from lessons.language import ENGLISH, languages
from lessons.publish import PublishError

LAB_FOLDER = "my-lessons"


def _folder(text: str) -> Path:
    """Not every shell expands ~."""
    return Path(text).expanduser().resolve()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="density-lessons", description="A course on non-parametric density estimation."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="work through the lessons in JupyterLab",
        usage="%(prog)s [FOLDER] [--language CODE] [JupyterLab's flags]",
        description=f"Copy the lessons into FOLDER (default: {LAB_FOLDER}), and open it in "
        "JupyterLab. Your files are never overwritten.",
        epilog="Other flags go to JupyterLab, such as --port 9000 or --no-browser.",
        allow_abbrev=False,
    )
    copy = commands.add_parser(
        "copy",
        help="copy the lessons, for a Jupyter that is already running",
        description="Copy the lessons into FOLDER, and let Jupyter trust them. "
        "Your files are never overwritten.",
    )
    site = commands.add_parser(
        "site",
        help="build offline pages and slides",
        description="Run the notebooks, and write an index, pages and slides that work offline.",
    )
    site.add_argument(
        "--notebooks",
        metavar="DIR",
        type=_folder,
        default=NOTEBOOKS,
        help="use the notebooks in DIR, such as my-lessons, in place of the course's",
    )
    site.add_argument("--no-solutions", action="store_true", help="leave out hints and solutions")
    site.add_argument("--plan", metavar="FILE", type=Path, help="add a deck from this plan")
    site.add_argument(
        "--language",
        choices=languages(),
        action="append",
        default=[],
        help="add lessons 0 to 4 in this language; you can give it more than once",
    )
    homework = commands.add_parser(
        "homework",
        help="lay out the homework sets, for a lecturer",
        description="Write an nbgrader course, and the students' version. Nothing is overwritten.",
    )
    for command, name in [(copy, LAB_FOLDER), (site, "site"), (homework, "my-homework")]:
        command.add_argument(
            "folder",
            metavar="FOLDER",
            nargs="?",
            type=_folder,
            default=name,
            help=f"default: {name}",
        )
    for command in (lab, copy):
        command.add_argument(
            "--language",
            choices=languages(),
            default=ENGLISH,
            help="the language of lessons 0 to 4",
        )
    return parser


def main(arguments: list[str] | None = None) -> None:
    parser = make_parser()
    options, further = parser.parse_known_args(arguments)
    # jsonschema would spend over a second on this optional grammar, which Jupyter never uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        # Each command imports only its own libraries, which take seconds to load.
        if options.command == "lab":
            from lessons.lab import open_lab, split_folder

            folder, flags = split_folder(further)
            open_lab(_folder(folder or LAB_FOLDER), flags, options.language)
        elif further:
            parser.error(f"unrecognized arguments: {' '.join(further)}")
        elif options.command == "copy":
            from lessons.workspace import prepare_folder

            prepare_folder(options.folder, options.language)
        elif options.command == "homework":
            from lessons.homework.course import lay_out

            lay_out(options.folder)
        else:
            from lessons.publish.site import build_site

            index = build_site(
                options.notebooks,
                options.folder,
                solutions=not options.no_solutions,
                plan=options.plan and options.plan.expanduser(),
                languages=options.language,
            )
            print(f"Open {index}")
    except (PublishError, OSError) as error:
        sys.exit(f"density-lessons: {error}")
    except KeyboardInterrupt:
        sys.exit("density-lessons: interrupted.")


if __name__ == "__main__":
    main()
