"""Random pages in the part of the language that Python can run too."""

import random

TOP = "players = 2\nFIXED = [3, 1, 4, 1, 5]\nPAIRS = {1: 10, 2: -20}\ntable.pot = counter(7)\neach.coins = counter(2)\n"


class Writer:
    def __init__(self, seed):
        self.luck, self.functions, self.inner = random.Random(seed), [], []

    def one(self, *ways):
        return self.luck.choice(ways)

    def filled(self, form, depth):
        """`$N`, `$C` and `$L` become a number, a condition and a list. In small letters, they may use `x`."""
        makers = {"N": self.number, "C": self.condition, "L": self.items}
        parts = form.split("$")
        for place in range(1, len(parts)):
            kind, scoped = parts[place][0].upper(), parts[place][0].islower()
            self.inner += ["x"] * scoped
            parts[place] = makers[kind](depth - 1) + parts[place][1:]
            del self.inner[len(self.inner) - scoped :]
        return "".join(parts)

    def number(self, depth):
        if depth <= 0:
            plain = str(self.luck.randint(-9, 9))
            return self.one(plain, plain, "a", "b", "c", "table.pot", "everybody[a % 2].coins", *self.inner * 3)
        calls = [f"{name}($N, $L)" for name in self.functions]
        sums = [f"($N {sign} $N)" for sign in ("+", "-", "*", "+", "-")]
        form = self.one(
            *sums, *calls, *calls, "($N // ($N or 3))", "($N % ($N or -4))", "(-$N)", "abs($N)",
            "(($N % 5) ** ($N % 4))",
            "($N if $C else $N)", "($N and $N)", "($N or $N)", "(0 + $C)", "len($L)", "sum($L)", "max($N, $N, $N)",
            "min($L, default=$N)", "max($L, key=lambda x: $n, default=0)", "min($L + [1], key=lambda x: ($n, $n))",
            "sum($n for x in $L if $c)", "$L.count($N)", "($L + FIXED)[$N % 10 - 5]", "PAIRS.get($N, $N)",
            "($L + [2]).index(2)", "sum(x * y for x in $L for y in range(x % 3))",
            "sum(i * x for i, x in enumerate($L))",
            *(["($N // $N)", "$L[$N]", "max($L)"] if self.luck.random() < 0.1 else []),
        )  # fmt: skip
        return self.filled(form, self.luck.randint(0, depth))

    def condition(self, depth):
        comparisons = [f"($N {sign} $N)" for sign in ("<", "<=", ">", ">=", "==", "!=")]
        deeper = (
            "($N < $N <= $N)", "(not $C)", "($C and $C)", "($C or $C or $C)", "($N in $L)",
            "($N not in $L)", "(not $L)",
            "any($c for x in $L)", "all($c for x in $L)", "($L < $L)", "($L == $L)", "(not $N)", "($N in PAIRS)",
        )  # fmt: skip
        return self.filled(self.one(*comparisons, *(deeper if depth > 0 else ())), depth)

    def items(self, depth):
        if depth <= 0:
            return self.one("FIXED", "things", "things", "[a, b]", "[2, 2, -1]")
        form = self.one(
            "[$N, $N, $N]", "($L + $L)", "[$n for x in $L if $c]", "sorted($L)",
            "sorted($L, key=lambda x: x % 3, reverse=$C)",
            "list(reversed($L))", "$L[$N:]", "$L[:$N]", "$L[$N:$N]", "list(range($N % 5, $N % 9))", "($L or $L)",
            "list(range(9, $N % 9, -2))", "($L if $C else $L)", "[x - y for x, y in zip($L, $L)]",
        )  # fmt: skip
        return self.filled(form, self.luck.randint(0, depth))

    def block(self, depth, margin, looping=False):
        lines = []
        for _ in range(self.luck.randint(1, 4)):
            name = self.one("a", "b", "c")
            simple = (
                f"{name} = $N % 97", f"{name} += $N % 7", "a, b = b % 50, $N % 50", "table.pot = $N % 89",
                "table.pot += $N % 5", "everybody[b % 2].coins -= $N % 5", "things = $L[:6]", 'say(f"={$N}")',
                'say(f"={$L}")', "things = things[:4]\nthings.append($N % 30)",
                *(["if $C:\n    break",
            "if $C:\n    continue"] if looping else []), "if $C and $C:\n    return $N % 61",
            )  # fmt: skip
            nested = ("if $C:", f"for {name} in $L[:4]:", f"for {name} in range($N % 4):", "while")
            form = self.one(*simple, *(nested * 2 if depth else ()))
            if form == "while":
                form = f"n{depth} = 0\nwhile n{depth} < 3 and $C:\n    n{depth} += 1"
            lines += [margin + line for line in self.filled(form, 3).split("\n")]
            if form.startswith(("for", f"n{depth}")):
                lines += self.block(depth - 1, margin + "    ", looping=True)
            elif form == "if $C:":
                for branch in ("", *self.one((), ("else:",), ("elif $C:", "else:"))):
                    lines += [margin + self.filled(branch, 3)] if branch else []
                    lines += self.block(depth - 1, margin + "    ", looping)
        return lines

    def page(self):
        lines = []
        for name in ("first", "second"):
            lines += [
                f"def {name}(a, given):",
                "    things = list(given)",
                "    b, c = 1, a % 7",
                *self.block(1, "    "),
                "    return (a + b) % 61",
            ]
            self.functions.append(name)
        lines += [
            "def body(a, given):",
            "    things = list(given)",
            "    b = c = 4",
            *self.block(3, "    "),
            "    return a + b + c",
        ]
        lines += [
            "def play():",
            '    say(f"={body(3, [5, 6])}")',
            '    say(f"={[table.pot] + [each_one.coins for each_one in everybody]}")',
        ]
        return TOP + "\n".join(lines) + "\n"
