"""The constants of the extended model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """One setting for every kind of text. Scores are in nats."""

    rw: float = 1.14
    rA: float = 735.0
    rg: float = 0.306
    lw: float = 0.552
    lA: float = 1230.0
    lg: float = 1.01
    leps: float = 0.569
    lAg: float = -0.11
    lc: float = 0.742
    mg: float = 0.0456
    cen: float = 0.684
    cen0: float = 5.74
    sp: float = 0.159
    sh: float = 1.74
    ow: float = 8.61
    osh: float = 7.08
    tw: float = 18.4
    vw: float = 2.45
    psp: float = 1.65
    psh: float = 0.856
    ptw: float = 1.03
    pvw: float = 3.63
    p2: float = 0.213
    pair: float = 0.594
    pb: float = 0.951
    edge: float = 1.7
    c0: float = 8.28
    c1: float = 1.4
    c2: float = 3.19
    bb: float = 0.23
    q: float = 0.934
    qk: float = 1.19
    ln: float = -0.727
    og: float = 0.0863
    tg: float = -0.0917
    tn: float = -0.0948
    h0: float = 1.65
    h1: float = 2.85
    h2: float = 0.667
    f0: float = -0.749
    f1: float = 1.99
    f2: float = 2.3
    f3: float = 1.34
    f4: float = -0.436
    f5: float = -0.111
    f6: float = 1.1
    nv: float = 1.69
    nvc: float = -0.213
    nvo: float = 1.02
    tov: float = -0.0647
    cov: float = -2.03
    T0: float = 4.28
    T1: float = 0.549
    init: float = 2.24
