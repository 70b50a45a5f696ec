"""Rewrites the program that is named, so that it tells olymp_trace.py of each block and each comparison."""

import ast
import py_compile
import sys
from pathlib import Path

IMPORT = "import olymp_trace as _olymp_trace"
# The bodies of these run a varying number of times.
BRANCHING = (ast.If, ast.For, ast.While, ast.FunctionDef, ast.ExceptHandler)


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.places = 0

    def call(self, function: str, *values: ast.expr) -> ast.expr:
        """Calls a function of olymp_trace.py, with the latest place first."""
        name = ast.Attribute(ast.Name("_olymp_trace", ast.Load()), function, ast.Load())
        return ast.Call(name, [ast.Constant(self.places), *values], [])

    def new_block(self) -> ast.expr:
        self.places += 1
        return self.call("block")

    def counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [self.new_block(), value])

    def tested(self, value: ast.expr) -> ast.expr:
        """A number that is used as a condition is compared with 0."""
        if not isinstance(value, (ast.BinOp, ast.Name, ast.Subscript)):
            return value
        self.places += 1
        return self.call("truth", value)

    def visit(self, node: ast.AST) -> ast.AST:
        # Older Pythons cannot write every expression inside an f-string.
        if isinstance(node, ast.JoinedStr):
            return node
        self.generic_visit(node)
        if isinstance(node, BRANCHING):
            node.body.insert(0, ast.Expr(self.new_block()))
        if isinstance(node, (ast.If, ast.While, ast.IfExp)):
            node.test = self.tested(node.test)
        if isinstance(node, ast.If):
            node.orelse.insert(0, ast.Expr(self.new_block()))
        elif isinstance(node, ast.IfExp):
            node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        elif isinstance(node, ast.Lambda):
            node.body = self.counted(node.body)
        elif isinstance(node, ast.BoolOp):
            node.values[1:] = [self.counted(value) for value in node.values[1:]]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.tested(node.operand)
        elif isinstance(node, ast.comprehension):
            node.ifs = [self.new_block(), *map(self.tested, node.ifs)]
            if len(node.ifs) > 1:
                node.ifs.append(self.new_block())
        elif isinstance(node, ast.Compare):
            self.note_operands(node)
        return node

    def note_operands(self, node: ast.Compare) -> None:
        self.places += 1
        node.left = self.call("left", node.left)
        for index, operand in enumerate(node.comparators):
            node.comparators[index] = self.call("right", operand)
            self.places += 1


def rewrite(path: Path) -> None:
    module = ast.parse(path.read_bytes())
    Rewriter().visit(module)
    # An import from `__future__` must stay first.
    start = 0
    for index, statement in enumerate(module.body):
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            start = index + 1
    module.body.insert(start, ast.parse(IMPORT).body[0])
    path.write_text(ast.unparse(module), encoding="utf-8")
    py_compile.compile(str(path.with_name("olymp_trace.py")), doraise=True)


rewrite(Path(sys.argv[1]))
