// The syntax of the fabric language; docs/language.md gives its meaning.
//
// Keep it LL(1): the generated parser then needs no prediction, and takes
// linear time from a cold start. It builds no parse tree either, so whatever
// lib/Syntax reads needs a label.
parser grammar FabParser;

options { tokenVocab = FabLexer; }

// A `;`, and the BLOCK_CLOSE of a statement's own block, count as END too.
spec       : statements EOF;
statements : statement? (END statement?)*;
block      : BLOCK_OPEN statements BLOCK_CLOSE;

// To bound memory and to read on after an error, the compiler enters here,
// with one statement at a time and its block emptied.
oneStatement : it=statement EOF;
onePool      : it=pool EOF;
oneProperty  : it=property EOF;

//===--- Statements --------------------------------------------------------===//

statement
  : 'import' subject=name
  | ('let' | 'param') word=WORD '=' formula=expression
  | 'role' word=WORD ('=' first=value)? poolBlock?
  | 'part' definition=property
  | 'network' subject=name word=WORD first=value ('planes' second=value)? block
  | 'use' parts=values
  | 'length' first=value
  | 'group' subject=name block
  | 'for' word=WORD 'in' (domain=spans | '[' domain=spans ']') block
  | 'if' formula=expression block
  | 'set' target=reference clauses+=clause+
  | ('omit' | 'reserve') chosen=selectors
  | 'move' left=end 'to' destination=port
  | 'phase' subject=name ('=' chosen=selectors)?
  | 'spare' first=value second=value
  | 'assert' formula=expression
  | 'floor' clauses+=clause+
  // A link, or a host and its block.
  | left=end ('->' right=end clauses+=clause* | block)
  // A link from a port of the enclosing host.
  | '.' own=port '->' right=end clauses+=clause*
  // A declaration of devices, or a directive.
  | clauses+=clause+
  ;

poolBlock : BLOCK_OPEN pool? (END pool?)* BLOCK_CLOSE;
pool      : 'pool' subject=name '=' cages+=portName (',' cages+=portName)*;

propertyBlock : BLOCK_OPEN property? (END property?)* BLOCK_CLOSE;
property      : settings+=setting+ propertyBlock?;
setting       : word=KEY given=values?;

clause : word=KEY given=values;
values : items+=value (',' items+=value)*;
value  : named=name | '-'? number=NUMBER | '(' formula=expression ')';

//===--- Ends --------------------------------------------------------------===//

selectors : items+=end (',' items+=end)*;
end       : first=reference second=reference? ('.' socket=port)?;
reference : role=ROLE subject=name;
port      : subject=portName ('(' position=expression ')')?;
portName  : named=name | NUMBER;

//===--- Names -------------------------------------------------------------===//

name
  : (WORD | '[' leading=range) pieces+=piece*
  | quoted=string
  ;

piece  : NAME_TEXT | NAME_RANGE repeated=range | HOLE_OPEN filled=hole;
string : QUOTE pieces+=stringPiece* STRING_CLOSE;
stringPiece : STRING_TEXT | STRING_HOLE filled=hole;

hole  : formula=expression (':' width=NUMBER)? HOLE_CLOSE;
range : (index=INDEX '=')? domain=spans ']';
spans : items+=span (',' items+=span)*;
span  : first=expression ('..' last=expression ('by' step=expression)?)?;

//===--- Expressions, loosest first ----------------------------------------===//

expression  : first=conjunction (ops+='or' rest+=conjunction)*;
conjunction : first=negation (ops+='and' rest+=negation)*;
negation    : ops+='not'* operand=comparison;
comparison  : first=sum (op=('==' | '!=' | '<' | '<=' | '>' | '>=') second=sum)?;
sum         : first=product (ops+=('+' | '-') rest+=product)*;
product     : first=factor (ops+=('*' | '/' | '%') rest+=factor)*;
factor      : ops+='-'* operand=primary;

primary
  : NUMBER
  | quoted=string
  | WORD ('(' (arguments+=expression (',' arguments+=expression)*)? ')')?
  | '(' inner=expression ')'
  ;
