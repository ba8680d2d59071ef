# Sudoku macro

def main():
    # load the sheet
    path = input("File: ")
    cells = {}
    r = 0
    for line in open(path):
        r = r + 1
        for letter, v in zip("ABCDEFGHI", line.split()):
            cells[letter + str(r)] = int(v)

    # a row adds up to 45, so a blank is 45 minus the SUM
    for r in range(1, 10):
        total = 0
        for letter in "ABCDEFGHI":
            total = total + cells[letter + str(r)]
        if total > 45:
            print("invalid")
            return
        for letter in "ABCDEFGHI":
            if cells[letter + str(r)] == 0:
                cells[letter + str(r)] = 45 - total
                total = 45

    for r in range(1, 10):
        for letter in "ABCDEFGHI":
            print(cells[letter + str(r)], end=" ")
        print()


main()
