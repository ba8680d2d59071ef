class SudokuBoard:
    """
    Purpose: stores the values.
    """

    def __init__(self):
        self.__values = [[0] * 9 for _ in range(9)]

    def get_value(self, row, col):
        return self.__values[row][col]

    def set_value(self, row, col, value):
        self.__values[row][col] = value

    def load(self, path):
        """
        Fills the board from a file.
        """
        with open(path, "r") as in_file:
            for row in range(9):
                tokens = in_file.readline().split()
                for col in range(9):
                    self.set_value(row, col, int(tokens[col]))

    def get_next_open(self):
        """
        Returns: 0 to 80, or -1
        """
        for position in range(81):
            if self.get_value(position // 9, position % 9) == 0:
                return position
        return -1

    def count_clashes(self, row, col, value):
        """
        Returns: times value is in the row + column + box
        """
        total = 0
        for i in range(9):
            if self.get_value(row, i) == value:
                total += 1
            if self.get_value(i, col) == value:
                total += 1
            if self.get_value(row // 3 * 3 + i // 3, col // 3 * 3 + i % 3) == value:
                total += 1
        return total

    def validate(self):
        """
        A given should only find itself (3 times).
        """
        for row in range(9):
            for col in range(9):
                value = self.get_value(row, col)
                if value > 9:
                    return False
                if value != 0 and self.count_clashes(row, col, value) > 3:
                    return False
        return True

    def to_string(self):
        text = ""
        for row in range(9):
            for col in range(9):
                text += str(self.get_value(row, col)) + " "
            text += "\n"
        return text
