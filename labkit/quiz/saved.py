"""What a grades folder keeps of a quiz, so that the review page can show it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from labkit.quiz.questions import Question, Quiz

FOLDER = "quiz"
FILE = f"{FOLDER}/questions.json"


@dataclass(frozen=True)
class SavedQuiz:
    """A student's quiz."""

    submission: str  # the fingerprint of the code that it is about
    size: int  # of its boards
    quiz: Quiz


def saved_bytes(quizzes: Mapping[str, SavedQuiz]) -> bytes:
    """Return the file for quizzes by student id."""
    return json.dumps({key: asdict(saved) for key, saved in quizzes.items()}, indent=1).encode()


def read_quiz(folder: Path, student: str) -> SavedQuiz | None:
    """Return a student's quiz, if one was made and can be read."""
    try:
        saved = json.loads((folder / FILE).read_bytes())[student]
        questions = [Question(**question) for question in saved["quiz"]["questions"]]
        quiz = Quiz(**saved["quiz"] | {"questions": questions})
        return SavedQuiz(saved["submission"], saved["size"], quiz)
    except (OSError, ValueError, KeyError, TypeError):
        return None
