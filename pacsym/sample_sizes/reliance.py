"""What turns an inequality between numbers into a statement about learning. The kernel checks none of this here."""

from dataclasses import dataclass

from pacsym.render.caveats import ARGUED_HERE


@dataclass(frozen=True)
class Reliance:
    """`kind` is "cited", "textbook" or "argued here", as for the papers' assumed facts; or it is "verify" or "tighten",
    the command that derives the result `name` and lists what that assumes. `note` is LaTeX: a source, or a proof."""

    name: str
    kind: str
    note: str = ""

    @property
    def is_result(self) -> bool:
        return self.kind in ("verify", "tighten")

    def __str__(self) -> str:
        return f"pacsym {self.kind} {self.name}" if self.is_result else f"{self.name} ({self.kind})"


BLUMER = Reliance(
    "Blumer et al. 1989",
    "cited",
    "Blumer, Ehrenfeucht, Haussler and Warmuth (1989), as stated in Theorem~2 of Simon (2015). "
    "The class must meet their conditions of measurability.",
)
HANNEKE = Reliance(
    "Hanneke 2016",
    "cited",
    r"Hanneke, \emph{The optimal sample complexity of PAC learning} (2016). The formula is quoted at second hand.",
)
SAUER = Reliance(
    "Sauer's lemma",
    "textbook",
    r"A class of VC dimension $d$ labels $N \ge d$ points in at most $\sum_{i \le d} \binom{N}{i} \le (eN/d)^d$ ways.",
)
CANTELLI = Reliance(
    "Cantelli's inequality",
    "textbook",
    r"If $W$ has mean $\mu$ and variance at most $v$, then $\Pr(W > \mu - t) \ge t^2/(v + t^2)$ for $t > 0$.",
)
OCCUPANCY = Reliance(
    "unseen points",
    ARGUED_HERE,
    r"""Take $d$ shattered points. Give $n = d - 1$ of them the mass $x > \epsilon/k$ each, which is possible as
$n\epsilon < k$, and give the last one the rest. Let the target label the $n$ rare points by fair coins. Whatever the
learner does, its mistakes on the rare points that are not among the $m$ examples are independent fair coins. Let $W$
count these mistakes. Any $j$ given rare points are all unseen and wrong with probability $2^{-j}(1 - jx)^m$, so by
inclusion and exclusion
\[
\Pr(W \ge k) = \sum_{j=k}^{n} (-1)^{j-k} \binom{j-1}{k-1} \binom{n}{j} 2^{-j} (1 - jx)^m.
\]
Also $W$ has mean $\mu = n(1 - x)^m/2$, and its variance is at most $\mu$, because $1 - 2x \le (1 - x)^2$ makes each
covariance at most $0$. If $W \ge k$, the error exceeds $\epsilon$. A strict inequality at $x = \epsilon/k$ persists for
a slightly larger $x$, so some target makes the learner fail with probability above $\delta$. A learner with fewer
examples is one that ignores some.""",
)
GHOST_SAMPLE = Reliance(
    "ghost sample",
    ARGUED_HERE,
    r"""Let $p$ be the probability that some concept agrees with the target on $m$ examples, yet has error above
$\epsilon$. Draw $k$ more examples. That concept is wrong on all of them with probability at least $\epsilon^k$. So with
probability at least $p\epsilon^k$, some concept is wrong on exactly the last $k$ of the $N = m + k$ draws. Now fix the
draws and shuffle them. The concepts have at most $\Phi$ sets of mistakes among them, where $\Phi$ is the bound of
Sauer's lemma, and each set lands on the last $k$ places with probability at most $1/\binom{N}{k}$. Hence
$p\epsilon^k \le \Phi/\binom{N}{k}$. More examples only make $p$ smaller. As usual, the events are taken to be
measurable.""",
)
