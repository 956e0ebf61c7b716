// Not LL(1), on purpose: it shows that `check-grammar conflicts` finds both
// ways in which one token can fail to decide.
parser grammar Conflicts;

tokens { A, B, C }

start       : sameStart C optional B decided EOF;
sameStart   : A B | A C;
optional    : A B?;
decided     : A B* | C;
