"""The requests for lessons."""

from donka_protocol import replies, requests
from donka_protocol.learning import LESSONS, LessonName
from donka_protocol.options import TableOptions
from donka_server.clients.session import Session
from donka_server.storage.store import Store
from donka_server.table.kinds.lesson import LEARNER, Lesson


async def progress(session: Session, request: requests.Lessons, store: Store) -> replies.Lessons:
    return replies.Lessons(_solved(session, store))


def learn(session: Session, request: requests.Learn, store: Store) -> None:
    """Asking for a lesson at the table where it has just failed takes the wrong card back."""
    solved = _solved(session, store)
    name = request.lesson or next((each for each in LESSONS if each not in solved), LESSONS[0])
    lesson = Lesson(name)
    state = session.table.state if session.table else None
    if state and state.match and isinstance(state.kind, Lesson) and state.kind.name == name:
        has_failed = state.kind.outcome(state.game) == "failed"
        lesson = state.kind.taken_back(state.match) if has_failed else lesson
    settings = TableOptions(rules=lesson.rules, latecomers=False)
    session.open_table(settings, lesson, LEARNER)


def _solved(session: Session, store: Store) -> tuple[LessonName, ...]:
    finished = store.attempts.finished_by(session.player.id)
    return tuple(name for name in LESSONS if Lesson(name).attempt in finished)
