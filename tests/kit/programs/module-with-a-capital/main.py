from Model import Table
from pile import Pile


class Worker:
    '''Works through the open cells.'''

    def todo_for(self, table, cell):
        '''Candidates, with the smallest on top.'''
        todo = Pile(9)
        for value in range(9, 0, -1):
            if not table.clash(cell, value):
                todo.push(value)
        return todo

    def work(self, table):
        '''Backtracking.'''
        cell = table.next_open()
        if cell is None:
            return True
        todo = self.todo_for(table, cell)
        while not todo.is_empty():
            cell.value = todo.pop()
            if self.work(table):
                return True
        cell.value = 0
        return False


class FrontDesk:
    '''Deals with the customer.'''

    def display(self, table):
        for cell in table.cells:
            print(cell.value, end='\n' if cell.col == 8 else ' ')

    def serve(self):
        '''One puzzle, then maybe another.'''
        wanted = True
        while wanted:
            table = Table(input('Puzzle file, please: '))
            if not table.is_legal():
                print('I am afraid that file is invalid.')
                continue
            if Worker().work(table):
                self.display(table)
            else:
                print('I am afraid there is no solution.')
            wanted = input('Anything else? ') in ('Y', 'y', 'yes')


if __name__ == '__main__':
    FrontDesk().serve()
