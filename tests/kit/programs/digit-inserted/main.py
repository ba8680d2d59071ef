#Sudoku
#I used strings for everything because we cant use lists


#reads the file
class Reader:
    def read(self,name):
        f=open(name)
        text=f.read()
        f.close()
        s=""
        for w in text.split():
            if int(w)>9:
                s=s+"X"   #too big
            else:
                s=s+w
        return s


#cuts pieces out of the string
class Slicer:
    def row(self,s,i):
        start=i//9*9
        return s[start:start+9]

    def col(self,s,i):
        return s[i%9::9]

    #three pieces of three
    def box(self,s,i):
        start=i//27*27+i%9//3*3
        return s[start:start+3]+s[start+9:start+12]+s[start+18:start+21]


#checks for bad puzzles
class Tester:
    #true if its bad
    def bad(self,s):
        if "X" in s:
            return True
        cut=Slicer()
        for i in range(81):
            if s[i]!="0":
                if cut.row(s,i).count(s[i])>1:
                    return True
                if cut.col(s,i).count(s[i])>1:
                    return True
                if cut.box(s,i).count(s[i])>1:
                    return True
        return False


#solves
class Solver:
    def __init__(self):
        self.answer=""
        self.cut=Slicer()

    #makes a new string each time so nothing to undo
    def solve(self,s):
        i=s.find("0")
        if i==-1:
            self.answer=s
            return True
        used=self.cut.row(s,i)+self.cut.col(s,i)+self.cut.box(s,i)
        for d in "123456789":
            if d not in used:
                if self.solve(s[:i]+d+s[i:]):
                    return True
        return False


go="y"
while go=="y" or go=="Y" or go=="yes":
    puzzle=Reader().read(input("file? "))
    if Tester().bad(puzzle):
        print("invalid!!")
        continue
    solver=Solver()
    if solver.solve(puzzle):
        for r in range(9):
            print(" ".join(solver.answer[r*9:r*9+9]))
    else:
        print("no solution :(")
    go=input("again? ")
