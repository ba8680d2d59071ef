from jsarray import JsArray


# holds the state
class BoardModel:
    def __init__(self, text):
        lines = text.strip().split("\n")
        self.grid = [[int(n) for n in line.split()] for line in lines]

    # all the values a cell can see, not counting itself
    def getPeers(self, y, x):
        peers = JsArray()
        for i in range(9):
            if (i != x):
                peers.push(self.grid[y][i])
            if (i != y):
                peers.push(self.grid[i][x])
        startY = (y // 3) * 3
        startX = (x // 3) * 3
        for yy in range(startY, startY + 3):
            for xx in range(startX, startX + 3):
                if (yy != y or xx != x):
                    peers.push(self.grid[yy][xx])
        return peers

    # validate the input
    def isValid(self):
        for y in range(9):
            for x in range(9):
                val = self.grid[y][x]
                if (val > 10):
                    return False
                if (val != 0 and self.getPeers(y, x).includes(val)):
                    return False
        return True


# does the backtracking
class SolverService:
    def __init__(self, board):
        self.board = board

    # digits that are still free for a cell
    def getOptions(self, y, x):
        digits = JsArray()
        for n in range(1, 10):
            digits.push(n)
        peers = self.board.getPeers(y, x)
        return digits.filter(lambda n: not peers.includes(n))

    # returns true when done
    def solve(self):
        for y in range(9):
            for x in range(9):
                if (self.board.grid[y][x] == 0):
                    options = self.getOptions(y, x)
                    for i in range(options.length):
                        self.board.grid[y][x] = options.items[i]
                        if (self.solve()):
                            return True
                        self.board.grid[y][x] = 0
                    return False
        return True


# console UI
class App:
    # log the board
    def render(self, board):
        for row in board.grid:
            print(" ".join(str(n) for n in row))

    # entry point
    def start(self):
        running = True
        while (running):
            path = input("Enter puzzle path > ")
            with open(path) as file:
                board = BoardModel(file.read())
            if (not board.isValid()):
                print("Invalid puzzle!")
                continue
            solver = SolverService(board)
            if (solver.solve()):
                self.render(board)
            else:
                print("No solution!")
            answer = input("Continue? (Y/N) > ")
            running = answer.lower() in ("y", "yes")


App().start()
