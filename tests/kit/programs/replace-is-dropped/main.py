# sudoku
# strings are allowed so I used them for nearly everything


# a set of digits kept as text eg "147"
class TextSet:
    def __init__(self, start):
        self.text = start

    # no doubles
    def put_in(self, ch):
        if not self.got(ch):
            self.text = self.text + ch

    # like SUBSTITUTE
    def take_out(self, ch):
        self.text.replace(ch, "")

    # like FIND
    def got(self, ch):
        return self.text.find(ch) >= 0

    def size(self):
        return len(self.text)

    def nth(self, n):
        return self.text[n]


# the puzzle is 81 characters, never changed, I make a new one each time
class Page:
    def __init__(self, chars):
        self.chars = chars

    def across(self, r):
        return self.chars[r * 9:r * 9 + 9]

    def down(self, c):
        return self.chars[c::9]

    # three bits of three stuck together
    def square(self, r, c):
        s = r // 3 * 27 + c // 3 * 3
        return self.chars[s:s + 3] + self.chars[s + 9:s + 12] + self.chars[s + 18:s + 21]

    # copy with one character different
    def changed(self, at, ch):
        return Page(self.chars[:at] + ch + self.chars[at + 1:])


# reads and checks the file
class Importer:
    # anything too big becomes an X
    def read(self, path):
        chars = ""
        for word in open(path).read().split():
            if int(word) > 9:
                chars += "X"
            else:
                chars += word
        return Page(chars)

    def doubles(self, nine):
        seen = TextSet("")
        for ch in nine:
            if ch != "0" and seen.got(ch):
                return True
            seen.put_in(ch)
        return False

    # True if it is fine
    def check(self, page):
        if "X" in page.chars:
            return False
        for k in range(9):
            if self.doubles(page.across(k)) or self.doubles(page.down(k)):
                return False
            if self.doubles(page.square(k // 3 * 3, k % 3 * 3)):
                return False
        return True


# the search
class Finder:
    def __init__(self):
        self.answer = None

    # recursive
    def go(self, page):
        at = page.chars.find("0")
        if at == -1:
            self.answer = page
            return True
        r = at // 9
        c = at % 9
        maybe = TextSet("123456789")
        for ch in page.across(r) + page.down(c) + page.square(r, c):
            maybe.take_out(ch)
        for n in range(maybe.size()):
            if self.go(page.changed(at, maybe.nth(n))):
                return True
        return False


while True:
    imp = Importer()
    page = imp.read(input("type the file name "))
    if not imp.check(page):
        print("invalid data in file")
        continue
    finder = Finder()
    if finder.go(page):
        for r in range(9):
            print(" ".join(finder.answer.across(r)))
    else:
        print("no solution found")
    more = input("more? ")
    if not (more == "Y" or more == "y" or more == "yes"):
        break
