"""An edition of a course: who it is for, and so which solutions it may show."""

from flowdeck.course.assignment import Assignment
from flowdeck.course.catalog import Course


class Edition:
    """The full edition has every solution. The student edition has only those that are released."""

    def __init__(self, course: Course, student: bool) -> None:
        self.course = course
        self.student = student
        self.assignments = list(course.assignments)

    def shows_solution(self, assignment: Assignment) -> bool:
        return not assignment.is_withheld and (not self.student or assignment.name in self.course.released)

    def leave_out(self, assignment: Assignment) -> None:
        self.assignments = [other for other in self.assignments if other is not assignment]
