"""The addresses that the page asks for, and what answers each."""

import io
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from flask import Blueprint, Flask, Response, jsonify, request, send_file, send_from_directory

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.schema import Mistake, build
from flowdeck.intake.uploads import ZIP_BYTES
from flowdeck.marking.gradebooks.filling import Choices
from flowdeck.marking.merging import roster_of
from flowdeck.marking.platforms import Student
from flowdeck.marking.rows import HandedFile
from flowdeck.marking.unpacking import data_of
from flowdeck.review import previews, programs, views
from flowdeck.review.deciding import Done, OutOfDate
from flowdeck.review.gradebook import filled_gradebook
from flowdeck.review.groups import groups_of
from flowdeck.review.guard import FILE_POLICY, guard
from flowdeck.review.session import Session
from flowdeck.saving import checksum

LARGEST_REQUEST = 30_000_000
KEPT_BY_THE_BROWSER = "private, max-age=3600"  # for an address that names a file's contents
TYPES = {".js": "text/javascript", ".css": "text/css"}  # which the settings of Windows may have wrong
Number = int | float


def make_app(session: Session, scripts: Path, token: str, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    guard(app, token, port)
    routes = Blueprint("review", __name__, url_prefix=f"/{token}")

    @routes.get("/")
    @routes.get("/<name>")
    def page(name: str = "review.html") -> Response:
        return send_from_directory(scripts, name, mimetype=TYPES.get(PurePosixPath(name).suffix))

    @app.errorhandler(FlowdeckError)
    def refusal(error: FlowdeckError) -> tuple[Response, int]:
        message = ". ".join(filter(None, [str(error), error.hint]))
        return jsonify(message=message), 409 if isinstance(error, OutOfDate) else 400

    for add_routes in (_add_views, _add_files, _add_decisions, _add_gradebook):
        add_routes(routes, session)
    app.register_blueprint(routes)
    return app


def _sent(name: str, annotation: Any) -> Any:
    """A value of the request's JSON, which must be of that type."""
    body = request.get_json()
    try:
        return build(annotation, body.get(name) if isinstance(body, dict) else None, name)
    except Mistake as mistake:
        raise FlowdeckError(str(mistake)) from None


def _sent_number(name: str) -> float | None:
    return None if request.get_json().get(name) is None else float(_sent(name, Number))


def _add_views(routes: Blueprint, session: Session) -> None:
    store, standings = session.store, session.standings

    @routes.get("/api/class")
    def class_list() -> views.Json:
        return views.class_list(store.assignment, standings.all().values()) | {"folder": checksum(bytes(store.folder))}

    @routes.get("/api/student")
    def student() -> views.Json:
        with store.transaction(writes=False):
            standing, everyone = standings.of(request.args["student"]), standings.all().values()
            return views.student_view(store.assignment, standing, everyone, store.sections(standing.id))

    @routes.post("/api/total")
    def total() -> views.Json:
        return {"total": standings.of(_sent("student", str)).total_of(_sent("points", list[Number]))}

    @routes.get("/api/groups")
    def groups() -> list[views.Json]:
        return views.group_list(standings.all().values())

    @routes.get("/api/group")
    def group() -> views.Json:
        if found := groups_of(standings.all().values()).get(request.args["group"]):
            return views.group_view(found, request.args.get("value", type=float))
        raise FlowdeckError("no student is in that group now")

    @routes.get("/api/overview")
    def overview() -> views.Json:
        return views.overview(store.assignment, standings.all(), roster_of(store))


def _add_files(routes: Blueprint, session: Session) -> None:
    store, call = session.store, session.helpers.call

    def asked_for() -> tuple[Student, HandedFile]:
        return session.file(request.args["student"], request.args["file"])

    def as_file(data: bytes, mimetype: str, name: str = "") -> Response:
        response = send_file(io.BytesIO(data), mimetype, as_attachment=bool(name), download_name=name or None)
        response.headers.update({"Content-Security-Policy": FILE_POLICY, "Cache-Control": KEPT_BY_THE_BROWSER})
        return response

    @routes.get("/api/preview")
    def preview() -> previews.Json:
        return call(previews.preview, *asked_for())

    @routes.get("/api/picture")
    def picture() -> Response:
        return as_file(call(previews.picture_of, *asked_for(), request.args.get("page", 0, int)), "image/jpeg")

    @routes.get("/api/file")
    def download() -> Response:
        """An SVG must have its type to show in an <img>, where it can run no script."""
        student, file = asked_for()
        try:
            data, path = data_of(student, file), PurePosixPath(file.name)
        except FlowdeckError:  # the marker's own program may open the zip that it is in
            sent = student.files[file.sent]
            data, path = sent.upload.read(ZIP_BYTES), PurePosixPath(*sent.path)
        mimetype = "image/svg+xml" if path.suffix.lower() == ".svg" else "application/octet-stream"
        return as_file(data, mimetype, path.name)

    def form_sent() -> Any:
        return store.assignment, *session.form(_sent("student", str), _sent("part", int), _sent("form", int))

    @routes.post("/api/recording")
    def recording() -> views.Json:
        assignment, student, form = form_sent()
        return call(programs.recording, assignment, student, form, _sent("entries", list[str]), _sent("seed", int))

    @routes.post("/api/program")
    def program() -> views.Json:
        return {"text": call(programs.program_text, *form_sent())}


def _add_decisions(routes: Blueprint, session: Session) -> None:
    decisions = session.decisions

    def shown() -> tuple[str, str]:
        return _sent("student", str), _sent("version", str)

    def versions() -> dict[str, str]:
        return dict(_sent("versions", dict[str, str]))

    actions: dict[str, Callable[[], Done]] = {
        "level": lambda: decisions.give_level(*shown(), _sent_number("mark")),
        "points": lambda: decisions.give_points(*shown(), _sent("points", list[Number])),
        "proposal": lambda: decisions.take_proposal(*shown()),
        "old-comment": lambda: decisions.keep_old_comment(*shown()),
        "clear-cut": lambda: decisions.accept_clear_cut(versions()),
        "ruling": lambda: decisions.rule(_sent("group", str), versions(), _sent_number("value"), _sent("comment", str)),
        "answer": lambda: session.settle(*(_sent(name, str) for name in ("student", "question", "was", "value"))),
        "undo": lambda: decisions.undo(_sent("action", int)),
    }

    @routes.post(f"/api/decide/<any({', '.join(map(repr, actions))}):action>")
    def decide(action: str) -> views.Json:
        done = actions[action]()
        session.write_pages_soon()
        return done._asdict()

    @routes.post("/api/comment")
    def comment() -> views.Json:
        saved = decisions.comment(*(_sent(name, str) for name in ("student", "work", "was", "text")))
        session.write_pages_soon()
        return {"text": saved}


def _add_gradebook(routes: Blueprint, session: Session) -> None:
    @routes.post("/api/gradebook")
    def gradebook() -> views.Json:
        choices = Choices(
            column=_sent("column", str),
            accept_proposed=_sent("accept_proposed", bool),
            out_of=_sent_number("out_of"),
            overwrite=_sent("overwrite", bool),
            matches=_sent("matches", dict[str, str]),
        )
        session.catch_up()
        return filled_gradebook(session.store, b64decode(_sent("data", str)), choices)
