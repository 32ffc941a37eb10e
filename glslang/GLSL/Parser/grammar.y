/* The grammar of every version of GLSL and ESSL. It accepts their union; the check* functions decide what a
   version allows. Operators are ranked by precedence declarations, and assignment targets by checkAssignable. */

%require "3.8"
%skeleton "./Skeleton.m4"
%define api.token.prefix {TOKEN_}
%expect 0

%code {
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Parser/Lexer.h"
#include "glslang/GLSL/Statements/Statements.h"

namespace shale::core::glsl::grammar {
inline void endStatement(Unit& unit, Lexer& lexer) {
    unit.scratch.rewind();
    lexer.forgetDeclarator();
}
}
}

%token <token.name> IDENTIFIER "identifier" TYPE_NAME "type name"
%token <token> NUMBER "number" STRING "string"
/* Lexer::shift counts on the words with a meaning standing together. */
%token <word.meaning.type> BUILT_IN_TYPE "built-in type"
%token <word.meaning.typeName> GENERIC_TYPE "parameterized type"
%token <word> QUALIFIER "qualifier" LAYOUT "layout" SUBROUTINE "subroutine" NONUNIFORM "nonuniformEXT"
%token <word> SPIRV_QUALIFIER "SPIR-V qualifier" JUMP "jump statement"
%token <token.kind> COMPOUND_ASSIGN "compound assignment" INCREMENT "'++' or '--'"
%token <token.kind> EQUALITY "'==' or '!='" ORDER_OR_EQUAL "'<=' or '>='" SHIFT "'<<' or '>>'"
%token AND "'&&'" OR "'||'" XOR "'^^'" ELLIPSIS "'...'"
%token TRUE "true" FALSE "false" STRUCT "struct" PRECISION "precision" SPIRV_TYPE "spirv_type" SPIRV_ID "spirv_id"
%token IF "if" ELSE "else" SWITCH "switch" CASE "case" DEFAULT "default" WHILE "while" DO "do" FOR "for" RETURN "return"

%type <name> name word
%type <expr> expr expression optional_expression condition optional_condition switch_head
%type <exprs> arguments argument_list sizes
%type <specifier> type simple_type
%type <item> layout_item spirv_item type_argument
%type <items> layout_items spirv_items type_arguments
%type <qualifier> qualifier
%type <specifiers> qualifiers specifiers declarators requalified
%type <declarator> declarator
%type <initializer> initializer initializer_list
%type <members> struct_head block_head members member_declarators member_body
%type <prototype> prototype_head parameters prototype attributed_prototype
%type <function> function_head
%type <statement> declaration statement for_initializer control_statement attributed_statement compound open_brace do_head
%type <statements> statements
%type <branch> if_head if_then else_head
%type <loop> for_open for_head while_open while_head
%type <attributes> attributes attribute_list

/* Recovery leaves every construct that it abandons. A rule must end at 'error', and an empty one has no location. */
%destructor { leaveFrame(unit); } function_head open_brace if_head else_head switch_head do_head
%destructor { leaveFrame(unit); } for_open for_head while_open while_head struct_head block_head

%precedence THEN OPERAND
%precedence ELSE
%right '=' COMPOUND_ASSIGN '?' ':'
%left OR
%left XOR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left '<' '>' ORDER_OR_EQUAL
%left SHIFT
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX
%precedence '[' '(' '.' INCREMENT

%%

translation_unit
    : %empty
    | translation_unit external_declaration      { endStatement(unit, lexer); }
    ;

external_declaration
    : declaration
    | attributes attributed_prototype ';'                   { checkPrototype(unit, *checkFunctionAttributes(unit, $2, $1)); }
    | function_head compound                     { finishFunction(unit, $1, $2); }
    | ';'                                        { checkEmptyDeclaration(unit, @1); }
    | error
    ;

function_head
    : attributed_prototype                       { $$ = beginFunction(unit, *$1); }
    | attributes attributed_prototype            { $$ = beginFunction(unit, *checkFunctionAttributes(unit, $2, $1)); }
    ;

name
    : IDENTIFIER                                 { $$ = $1; }
    | TYPE_NAME                                  { $$ = $1; }
    ;

/* ---- Expressions */

/* One symbol for every kind of operator, so that an operand takes one reduction. The usual constructor has its own
   rule for the same reason. */
expr
    : IDENTIFIER %prec OPERAND                   { $$ = checkIdentifier(unit, @1, $1); }
    | NUMBER                                     { $$ = checkNumber(unit, $1); }
    | STRING                                     { $$ = checkString(unit, $1); }
    | TRUE                                       { $$ = unit.sema.makeBool(@1, true); }
    | FALSE                                      { $$ = unit.sema.makeBool(@1, false); }
    | '(' expression ')'                         { $$ = $2; }
    | expr '[' expression ']'                    { $$ = checkIndex(unit, @2, $1, $3); }
    | expr '[' expression ']' arguments          { $$ = checkSubroutineCall(unit, @2, checkIndex(unit, @2, $1, $3), $5); }
    | expr '.' IDENTIFIER                        { $$ = checkField(unit, @3, $1, $3); }
    | expr '.' IDENTIFIER arguments              { $$ = checkMethod(unit, @3, $1, $3, $4); }
    | expr INCREMENT                             { $$ = checkIncrement(unit, @2, terminalOf($2).op, $1, true); }
    | IDENTIFIER arguments                       { $$ = checkCall(unit, @1, $1, $2); }
    | BUILT_IN_TYPE arguments                    { $$ = checkConstructor(unit, @1, {$1, false}, $2); }
    | type arguments                             { $$ = checkConstructor(unit, @1, $1, $2); }
    | NONUNIFORM '(' expr ')'                    { $$ = checkNonUniform(unit, @1, $3); }
    | INCREMENT expr %prec PREFIX                { $$ = checkIncrement(unit, @1, terminalOf($1).op, $2, false); }
    | '+' expr %prec PREFIX                      { $$ = checkUnary(unit, @1, Op::None, $2); }
    | '-' expr %prec PREFIX                      { $$ = checkUnary(unit, @1, Op::Negate, $2); }
    | '!' expr %prec PREFIX                      { $$ = checkUnary(unit, @1, Op::LogicalNot, $2); }
    | '~' expr %prec PREFIX                      { $$ = checkUnary(unit, @1, Op::BitNot, $2); }
    | '(' type ')' expr %prec PREFIX             { $$ = checkCast(unit, @1, $2, $4); }
    | expr '*' expr                              { $$ = checkBinary(unit, @2, Op::Multiply, $1, $3); }
    | expr '/' expr                              { $$ = checkBinary(unit, @2, Op::Divide, $1, $3); }
    | expr '%' expr                              { $$ = checkBinary(unit, @2, Op::Modulo, $1, $3); }
    | expr '+' expr                              { $$ = checkBinary(unit, @2, Op::Add, $1, $3); }
    | expr '-' expr                              { $$ = checkBinary(unit, @2, Op::Subtract, $1, $3); }
    | expr SHIFT expr                            { $$ = checkBinary(unit, @2, terminalOf($2).op, $1, $3); }
    | expr '<' expr                              { $$ = checkBinary(unit, @2, Op::Less, $1, $3); }
    | expr '>' expr                              { $$ = checkBinary(unit, @2, Op::Greater, $1, $3); }
    | expr ORDER_OR_EQUAL expr                   { $$ = checkBinary(unit, @2, terminalOf($2).op, $1, $3); }
    | expr EQUALITY expr                         { $$ = checkBinary(unit, @2, terminalOf($2).op, $1, $3); }
    | expr '&' expr                              { $$ = checkBinary(unit, @2, Op::BitAnd, $1, $3); }
    | expr '^' expr                              { $$ = checkBinary(unit, @2, Op::BitXor, $1, $3); }
    | expr '|' expr                              { $$ = checkBinary(unit, @2, Op::BitOr, $1, $3); }
    | expr AND expr                              { $$ = checkLogical(unit, @2, Op::LogicalAnd, $1, $3); }
    | expr XOR expr                              { $$ = checkLogical(unit, @2, Op::NotEqual, $1, $3); }
    | expr OR expr                               { $$ = checkLogical(unit, @2, Op::LogicalOr, $1, $3); }
    | expr '?' expression ':' expr               { $$ = checkConditional(unit, @2, $1, $3, $5); }
    | expr '=' expr                              { $$ = checkAssignment(unit, @2, $1, $3); }
    | expr COMPOUND_ASSIGN expr                  { $$ = checkCompoundAssignment(unit, @2, terminalOf($2).op, $1, $3); }
    ;

arguments
    : '(' ')'                                    { $$ = {}; }
    | '(' type ')'                               { $$ = checkVoidArguments(unit, @2, $2.type); }
    | '(' argument_list ')'                      { $$ = $2; }
    ;

argument_list
    : expr                                       { $$ = {}; $$.push(unit.scratch, $1); }
    | argument_list ',' expr                     { $$ = $1; $$.push(unit.scratch, $3); }
    ;

expression
    : expr
    | expression ',' expr                        { $$ = checkComma(unit, @2, $1, $3); }
    ;

optional_expression
    : %empty                                     { $$ = nullptr; }
    | expression
    ;

/* ---- Types */

type
    : simple_type
    | simple_type sizes                          { $$ = {checkArrayTypeName(unit, @2, $1.type, $2), $1.definesStruct}; }
    ;

simple_type
    : BUILT_IN_TYPE %prec OPERAND                { $$ = {$1, false}; }
    | TYPE_NAME                                  { $$ = {checkTypeName(unit, @1, $1), false}; }
    | GENERIC_TYPE '<' type_arguments '>'        { $$ = {checkGenericType(unit, @1, *$1, $3), false}; }
    | SPIRV_TYPE '(' spirv_items ')'             { $$ = {checkSpirvType(unit, @1, $3), false}; }
    | struct_head member_body                    { $$ = {checkStruct(unit, *$1, *$2), true}; }
    ;

type_arguments
    : type_argument                              { $$ = appended(unit, ItemList{}, *$1); }
    | type_arguments ',' type_argument           { $$ = appended(unit, $1, *$3); }
    ;

type_argument
    : type                                       { $$ = unit.arena.make<Item>(Item{.loc = @1, .type = $1.type}); }
    | expr %prec '>'                             { $$ = unit.arena.make<Item>(Item{.loc = @1, .value = $1}); }
    ;

sizes
    : '[' ']'                                    { $$ = appended(unit, ArraySizes{}, nullptr); }
    | '[' expr ']'                               { $$ = appended(unit, ArraySizes{}, $2); }
    | sizes '[' ']'                              { $$ = appended(unit, $1, nullptr); }
    | sizes '[' expr ']'                         { $$ = appended(unit, $1, $3); }
    ;

struct_head
    : STRUCT                                     { $$ = beginMembers(unit, @1, nullptr, nullptr); }
    | STRUCT name                                { $$ = beginMembers(unit, @2, $2, nullptr); }
    ;

block_head
    : qualifiers IDENTIFIER                      { $$ = beginMembers(unit, @2, $2, $1); }
    | qualifiers TYPE_NAME                       { $$ = beginMembers(unit, @2, $2, $1); }
    ;

member_body: '{' members '}'                     { $$ = $2; };

members
    : %empty                                     { $$ = unit.arena.make<MemberList>(); }
    | member_declarators ';'                     { $$ = $1; lexer.forgetDeclarator(); }
    | members error
    | member_declarators error
    ;

member_declarators
    : members specifiers declarator              { $$ = addMember(unit, $1, $2, *$3); }
    | members qualifiers member_body declarator  { $$ = addMember(unit, $1, checkInlineBlock(unit, $2, *$3, *$4), *$4); }
    | member_declarators ',' declarator          { $$ = addMember(unit, $1, $1->members.back().specifiers, *$3); }
    ;

/* ---- Qualifiers */

qualifiers
    : qualifier                                  { $$ = addQualifier(unit, nullptr, *$1); }
    | qualifiers qualifier                       { $$ = addQualifier(unit, $1, *$2); }
    ;

qualifier
    : QUALIFIER                                  { $$ = unit.arena.make<WrittenQualifier>(@1, $1); }
    | NONUNIFORM                                 { $$ = unit.arena.make<WrittenQualifier>(@1, $1); }
    | SUBROUTINE                                 { $$ = unit.arena.make<WrittenQualifier>(@1, $1); }
    | SUBROUTINE '(' layout_items ')'            { $$ = unit.arena.make<WrittenQualifier>(@1, $1, $3); }
    | LAYOUT '(' layout_items ')'                { $$ = unit.arena.make<WrittenQualifier>(@1, $1, $3); }
    | SPIRV_QUALIFIER '(' spirv_items ')'        { $$ = unit.arena.make<WrittenQualifier>(@1, $1, $3); }
    ;

word
    : name
    | QUALIFIER                                  { $$ = $1.name; }
    ;

layout_items
    : layout_item                                { $$ = appended(unit, ItemList{}, *$1); }
    | layout_items ',' layout_item               { $$ = appended(unit, $1, *$3); }
    ;

layout_item
    : word                                       { $$ = unit.arena.make<Item>(@1, $1); }
    | word '=' expr                              { $$ = checkLayoutValue(unit, @1, $1, $3); }
    ;

spirv_items
    : spirv_item                                 { $$ = appended(unit, ItemList{}, *$1); }
    | spirv_items ',' spirv_item                 { $$ = appended(unit, $1, *$3); }
    ;

spirv_item
    : type_argument
    | SPIRV_ID expr                              { $$ = unit.arena.make<Item>(Item{.loc = @1, .value = $2, .isId = true}); }
    | IDENTIFIER '=' expr                        { $$ = unit.arena.make<Item>(@1, $1, $3); }
    | IDENTIFIER '=' '[' argument_list ']'       { $$ = unit.arena.make<Item>(Item{.loc = @1, .name = $1, .values = $4}); }
    ;

specifiers
    : type                                       { $$ = addType(unit, nullptr, @1, $1); }
    | qualifiers type                            { $$ = addType(unit, $1, @2, $2); }
    ;

/* ---- Declarations */

declaration
    : declarators ';'                            { $$ = finishDeclarators(unit, *$1); lexer.forgetDeclarator(); }
    | specifiers ';'                             { $$ = nullptr; checkTypeDeclaration(unit, *$1); }
    | attributed_prototype ';'                   { $$ = nullptr; checkPrototype(unit, *$1); }
    | PRECISION QUALIFIER type ';'               { $$ = nullptr; checkDefaultPrecision(unit, @1, $2, $3); }
    | qualifiers ';'                             { $$ = nullptr; checkDefaultQualifiers(unit, *$1); }
    | requalified ';'                            { $$ = nullptr; }
    | block_head member_body ';'                 { $$ = nullptr; checkBlock(unit, *$1, *$2, {}); }
    | block_head member_body declarator ';'      { $$ = nullptr; checkBlock(unit, *$1, *$2, *$3); }
    ;

requalified
    : qualifiers IDENTIFIER                      { $$ = checkRequalification(unit, $1, @2, $2); }
    | requalified ',' IDENTIFIER                 { $$ = checkRequalification(unit, $1, @3, $3); }
    ;

declarators
    : specifiers declarator                      { $$ = checkVariable(unit, $1, *$2, nullptr); }
    | specifiers declarator '=' initializer      { $$ = checkVariable(unit, $1, *$2, $4); }
    | specifiers ',' declarator                  { $$ = checkVariable(unit, $1, *$3, nullptr); }
    | specifiers ',' declarator '=' initializer  { $$ = checkVariable(unit, $1, *$3, $5); }
    | declarators ',' declarator                 { $$ = checkVariable(unit, $1, *$3, nullptr); }
    | declarators ',' declarator '=' initializer { $$ = checkVariable(unit, $1, *$3, $5); }
    ;

declarator
    : name                                       { $$ = lexer.track(unit.scratch.make<Declarator>(@1, $1)); }
    | name sizes                                 { $$ = lexer.track(unit.scratch.make<Declarator>(@1, $1, $2)); }
    ;

initializer
    : expr                                       { $$ = unit.scratch.make<Initializer>(@1, $1); }
    | '{' '}'                                    { $$ = unit.scratch.make<Initializer>(@1); }
    | initializer_list '}'
    | initializer_list ',' '}'
    ;

initializer_list
    : '{' initializer                            { $$ = unit.scratch.make<Initializer>(@1); $$->items.push(unit.scratch, $2); }
    | initializer_list ',' initializer           { $$ = $1; $$->items.push(unit.scratch, $3); }
    ;

attributed_prototype
    : prototype
    | prototype attributes                       { $$ = checkFunctionAttributes(unit, $1, $2); }
    ;

prototype
    : prototype_head ')'
    | parameters ')'
    | parameters ',' ELLIPSIS ')'                { $$ = $1; $$->isVariadic = true; }
    ;

prototype_head: specifiers name '('              { $$ = unit.arena.make<Prototype>(@2, $2, $1); };

parameters
    : prototype_head specifiers                  { $$ = addParameter(unit, $1, *$2, {@2}); }
    | prototype_head specifiers declarator       { $$ = addParameter(unit, $1, *$2, *$3); }
    | parameters ',' specifiers                  { $$ = addParameter(unit, $1, *$3, {@3}); }
    | parameters ',' specifiers declarator       { $$ = addParameter(unit, $1, *$3, *$4); }
    ;

attributes
    : '[' '[' attribute_list ']' ']'             { $$ = $3; }
    | attributes '[' '[' attribute_list ']' ']'  { $$ = $1; for (const Attribute& next : $4) $$.push(unit.arena, next); }
    ;

attribute_list
    : name                                       { $$ = addAttribute(unit, {}, @1, $1, {}); }
    | name '(' argument_list ')'                 { $$ = addAttribute(unit, {}, @1, $1, $3); }
    | attribute_list ',' name                    { $$ = addAttribute(unit, $1, @3, $3, {}); }
    | attribute_list ',' name '(' argument_list ')' { $$ = addAttribute(unit, $1, @3, $3, $5); }
    ;

/* ---- Statements */

statements
    : %empty                                     { $$ = {}; }
    | statements statement                       { $$ = $1; $$.append($2); endStatement(unit, lexer); lexer.reclassify(reduce.lookahead); }
    ;

statement
    : compound
    | declaration
    | expression ';'                             { $$ = checkExpressionStatement(unit, @2, $1); }
    | ';'                                        { $$ = checkExpressionStatement(unit, @1, nullptr); }
    | control_statement
    | attributed_statement
    | CASE expression ':'                        { $$ = checkCase(unit, @1, $2); }
    | DEFAULT ':'                                { $$ = checkCase(unit, @1, nullptr); }
    | JUMP ';'                                   { $$ = checkJump(unit, @1, $1); }
    | RETURN optional_expression ';'             { $$ = checkReturn(unit, @1, $2); }
    | error                                      { $$ = nullptr; }
    ;

attributed_statement: attributes control_statement { $$ = checkStatementAttributes(unit, $1, $2); };
open_brace: '{'                            { $$ = nullptr; enterBlock(unit, @1); };
compound: open_brace statements '}'        { (void)$1; $$ = finishBlock(unit, @1, $2, @3); };

control_statement
    : if_then %prec THEN                         { $$ = $1; }
    | else_head statement                        { $$ = finishElse(unit, $1, $2); }
    | switch_head statements '}'                 { $$ = finishSwitch(unit, @1, $1, $2); }
    | while_head statement                       { $$ = finishLoop(unit, *$1, $2); }
    | for_head statement                         { $$ = finishLoop(unit, *$1, $2); }
    | do_head statement WHILE '(' expression ')' ';' { (void)$1; $$ = finishDoLoop(unit, @1, $2, $5); }
    ;

if_head: IF '(' expression ')'                   { $$ = beginIf(unit, @1, $3); };
if_then: if_head statement                       { $$ = finishThen(unit, $1, $2); };
else_head: if_then ELSE                          { $$ = $1; enterFrame(unit, @2, Frame::Kind::Else); };
switch_head: SWITCH '(' expression ')' '{'       { $$ = beginSwitch(unit, @1, $3); };
do_head: DO                                      { $$ = nullptr; enterFrame(unit, @1, Frame::Kind::DoLoop); };

while_open: WHILE '('                            { $$ = beginLoop(unit, @1); };
while_head: while_open condition ')'             { $$ = checkWhileHeader(unit, $1, $2); };
for_open: FOR '('                                { $$ = beginLoop(unit, @1); lexer.setInForHeader(true); };
for_head
    : for_open for_initializer optional_condition ';' optional_expression ')'
                                                 { $$ = checkForHeader(unit, $1, $2, $3, $5); lexer.setInForHeader(false); }
    ;

for_initializer
    : declaration
    | optional_expression ';'                    { $$ = checkExpressionStatement(unit, @2, $1); }
    ;

optional_condition
    : %empty                                     { $$ = nullptr; }
    | condition
    ;

condition
    : expression                                 { $$ = checkCondition(unit, @1, $1); }
    | specifiers declarator '=' initializer      { $$ = checkDeclaredCondition(unit, $1, *$2, $4); }
    ;
