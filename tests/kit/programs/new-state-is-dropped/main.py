'''
sudoku - strings are allowed so the whole puzzle is just a string
'''
DIGITS = '123456789'


class State:
    '''one node of the tree, never changes'''
    def __init__(self, s):
        self.s = s

    def row(self, n):
        return self.s[n*9:n*9+9]

    def col(self, n):
        return self.s[n::9]

    def box(self, n):
        '''boxes are numbered 0-8 across'''
        k = n//3*27 + n%3*3
        return self.s[k:k+3] + self.s[k+9:k+12] + self.s[k+18:k+21]

    def put(self, i, ch):
        '''new state with ch at i'''
        return State(self.s[:i] + ch + self.s[i+1:])


class Loader:
    '''file -> State, or None if its bad'''
    def load(self, path):
        s = ''
        with open(path) as f:
            for word in f.read().split():
                if int(word) > 9:
                    return None
                s += word
        st = State(s)
        for n in range(9):
            if self.dupes(st.row(n)) or self.dupes(st.col(n)) or self.dupes(st.box(n)):
                return None
        return st

    def dupes(self, part):
        '''any digit twice?'''
        for ch in DIGITS:
            if part.count(ch) > 1:
                return True
        return False


class Searcher:
    '''dfs, leaves the result in self.answer'''
    def __init__(self):
        self.answer = None

    def cands(self, st, i):
        r, c = i//9, i%9
        taken = st.row(r) + st.col(c) + st.box(r//3*3 + c//3)
        return ''.join(ch for ch in DIGITS if ch not in taken)

    def go(self, st):
        '''true if st can be finished'''
        i = st.s.find('0')
        if i < 0:
            self.answer = st
            return True
        for ch in self.cands(st, i):
            st.put(i, ch)
            self.go(st)
            st.put(i, '0')
        return self.answer


def main():
    '''input loop'''
    while True:
        st = Loader().load(input('file: '))
        if st is None:
            print('invalid!')
            continue
        searcher = Searcher()
        if searcher.go(st):
            for n in range(9):
                print(' '.join(searcher.answer.row(n)))
        else:
            print('no solution :(')
        if input('more? ') not in ('Y', 'y', 'yes'):
            return


if __name__ == '__main__':
    main()
