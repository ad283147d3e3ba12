//! Reads a Lua program that only returns a table, as data. Nothing is run.

mod lexer;

use std::collections::HashMap;
use std::ops::Range;

use self::lexer::{Lexer, Token};

/// Why a program gave no table.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fault {
    /// It is not Lua.
    Syntax(Range<usize>, &'static str),
    /// It is not Lua, for want of that text at that offset.
    Missing(Range<usize>, &'static str, usize, &'static str),
    /// It may be Lua, but only running it would tell what it returns.
    Computed(Range<usize>),
    TooDeep,
}

#[derive(Debug)]
pub(super) struct Value {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Nil,
    Boolean,
    Number(f64),
    Text(String),
    Table(Table),
    /// An expression that is more than a literal.
    Computed,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    /// The offset after its opening brace.
    pub(super) start: usize,
    named: Vec<(String, Value)>,
    numbered: Vec<(f64, Value)>,
    listed: Vec<Value>,
}

impl Table {
    /// The value of the last key that is `key` in any case, unless that is nil.
    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.written(key).filter(|value| !matches!(value.kind, Kind::Nil))
    }

    /// As [`get`](Self::get), nil included.
    pub(super) fn written(&self, key: &str) -> Option<&Value> {
        self.named.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// The values that Lua's `ipairs` gives.
    pub(super) fn sequence(&self) -> impl Iterator<Item = &Value> {
        let numbered: HashMap<u64, &Value> =
            self.numbered.iter().map(|(at, value)| (at.to_bits(), value)).collect();
        (0..)
            .map_while(move |at| self.listed.get(at).or(numbered.get(&((at + 1) as f64).to_bits()).copied()))
            .take_while(|value| !matches!(value.kind, Kind::Nil))
    }
}

/// The table of `return {…}` or of `[local] name = {…} return name`, with the program starting at `start`.
pub(super) fn returned_table(bytes: &[u8], start: usize, max_depth: usize) -> Result<Table, Fault> {
    let mut lexer = Lexer::new(bytes, start);
    let (token, span) = lexer.next()?;
    Parser { lexer, token, span, end: start, depth_left: max_depth }.program()
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    span: Range<usize>,
    /// Where the token before `token` ends.
    end: usize,
    depth_left: usize,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>, Fault> {
        let (token, span) = self.lexer.next()?;
        self.end = std::mem::replace(&mut self.span, span).end;
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn eat(&mut self, token: &Token<'_>) -> Result<bool, Fault> {
        Ok(self.token == *token && self.advance().map(|_| true)?)
    }

    /// Takes the token that plain data would have here.
    fn plainly(&mut self, token: &Token<'_>) -> Result<(), Fault> {
        match self.token {
            _ if self.token == *token => self.advance().map(drop),
            Token::End => Err(self.syntax("the file ends without returning a table")),
            _ => Err(Fault::Computed(self.span.clone())),
        }
    }

    fn syntax(&self, what: &'static str) -> Fault {
        Fault::Syntax(self.span.clone(), what)
    }

    fn program(mut self) -> Result<Table, Fault> {
        let (opening, giving) = (Token::Sign(b'{'), Token::Word(b"return"));
        let table = if self.eat(&Token::Word(b"local"))? || self.at_assignment()? {
            let name = self.advance()?;
            self.plainly(&Token::Sign(b'='))?;
            self.plainly(&opening)?;
            let table = self.table()?;
            self.eat(&Token::Sign(b';'))?;
            self.plainly(&giving)?;
            self.plainly(&name)?;
            table
        } else if self.token == opening {
            let what = "\"return\" is missing before this table";
            return Err(Fault::Missing(self.span.clone(), what, self.span.start, "return "));
        } else {
            self.plainly(&giving)?;
            self.plainly(&opening)?;
            self.table()?
        };
        self.eat(&Token::Sign(b';'))?;
        match self.token {
            Token::End => Ok(table),
            Token::Sign(b',' | b'(' | b'[' | b':') => Err(Fault::Computed(self.span)),
            _ if self.at_operator() => Err(Fault::Computed(self.span)),
            _ => Err(self.syntax("nothing may follow the returned table")),
        }
    }

    fn at_assignment(&self) -> Result<bool, Fault> {
        Ok(matches!(self.token, Token::Word(_)) && self.lexer.clone().next()?.0 == Token::Sign(b'='))
    }

    /// Reads from after a table's opening brace to after its closing one.
    fn table(&mut self) -> Result<Table, Fault> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or(Fault::TooDeep)?;
        let mut table = Table { start: self.end, ..Table::default() };
        while !self.eat(&Token::Sign(b'}'))? {
            self.field(&mut table)?;
            match self.token {
                Token::Sign(b',' | b';') => drop(self.advance()?),
                Token::Sign(b'}') => {}
                Token::End => return Err(self.syntax("the file ends inside a table")),
                _ => {
                    return Err(Fault::Missing(
                        self.span.clone(),
                        "a comma is missing before this",
                        self.end,
                        ",",
                    ));
                }
            }
        }
        self.depth_left += 1;
        Ok(table)
    }

    fn field(&mut self, table: &mut Table) -> Result<(), Fault> {
        match self.token {
            Token::Word(name) if self.at_assignment()? => {
                self.advance()?;
                self.advance()?;
                table.named.push((String::from_utf8_lossy(name).into_owned(), self.value()?));
            }
            Token::Sign(b'[') => {
                self.advance()?;
                let key = self.value()?;
                if !(self.eat(&Token::Sign(b']'))? && self.eat(&Token::Sign(b'='))?) {
                    return Err(self.syntax("a key in brackets ends with \"] =\""));
                }
                match (key.kind, self.value()?) {
                    (Kind::Text(name), value) => table.named.push((name, value)),
                    (Kind::Number(index), value) => table.numbered.push((index, value)),
                    (Kind::Computed, _) => return Err(Fault::Computed(key.span)),
                    _ => {}
                }
            }
            _ => table.listed.push(self.value()?),
        }
        Ok(())
    }

    fn value(&mut self) -> Result<Value, Fault> {
        let start = self.span.start;
        let mut kind = match self.token {
            Token::End => return Err(self.syntax("the file ends inside a table")),
            Token::Sign(b',' | b';' | b'}' | b']' | b')' | b'=') => {
                return Err(self.syntax("a value is missing here"));
            }
            Token::Text(_)
            | Token::Number(_)
            | Token::Sign(b'{')
            | Token::Word(b"nil" | b"true" | b"false") => self.literal()?,
            _ => Kind::Computed,
        };
        if matches!(kind, Kind::Computed) || self.at_operator() {
            self.skip_expression()?;
            kind = Kind::Computed;
        }
        Ok(Value { kind, span: start..self.end })
    }

    fn literal(&mut self) -> Result<Kind, Fault> {
        Ok(match self.advance()? {
            Token::Text(text) => Kind::Text(text),
            Token::Number(number) => Kind::Number(number),
            Token::Sign(b'{') => Kind::Table(self.table()?),
            Token::Word(b"nil") => Kind::Nil,
            _ => Kind::Boolean,
        })
    }

    fn at_operator(&self) -> bool {
        match self.token {
            Token::Sign(sign) => b"+-*/%^<>~.".contains(&sign),
            _ => matches!(self.token, Token::Word(b"and" | b"or")),
        }
    }

    /// Skips an expression, unchecked, so that the keys around it can still be read.
    fn skip_expression(&mut self) -> Result<(), Fault> {
        let mut open = 0usize;
        loop {
            match self.token {
                Token::End => return Ok(()),
                Token::Sign(b'=') if open == 0 => {
                    return Err(self.syntax("a comma is missing before this key"));
                }
                Token::Sign(b',' | b';') if open == 0 => return Ok(()),
                Token::Sign(b'(' | b'[' | b'{') | Token::Word(b"function" | b"if" | b"do" | b"repeat") => {
                    open += 1
                }
                Token::Sign(b')' | b']' | b'}') | Token::Word(b"end" | b"until") => match open.checked_sub(1)
                {
                    Some(fewer) => open = fewer,
                    None => return Ok(()),
                },
                _ => {}
            }
            self.advance()?;
        }
    }
}
