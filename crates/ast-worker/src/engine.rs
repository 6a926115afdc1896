//! The search itself.

mod cache;
mod choose;
mod compile;
mod contexts;
mod disguise;
mod document;
mod embedded;
mod grammar;
mod reading;
mod scan;
mod tree;

use std::cmp::Reverse;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;
use rayon::prelude::*;

use self::cache::{Cache, Key, Parsed};
use self::compile::{Compiled, compile};
use self::document::Document;
use self::grammar::grammar;
use self::tree::Tree;
use crate::{Found, Language, Limits, PatternError, Plan, Query, SearchError};

/// The deepest text that a pattern with a repeated variable, such as `$A == $A`, is tried on. Comparing two parts of
/// the text recurses once for each level. Other patterns have no such limit.
pub const MAX_COMPARED_DEPTH: u32 = 25_000;

/// Enough for the depth limits in an unoptimised build. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 64 << 20;

/// Unlike `Duration::MAX`, this can be added to an `Instant`.
const FOREVER: Duration = Duration::from_secs(1 << 30);

const REMEMBERED_PATTERNS: usize = 64;

type Compilation = Result<Arc<Compiled>, PatternError>;

/// Text to search.
#[derive(Clone, Debug)]
pub struct Source {
    language: Language,
    parts: Vec<Language>,
    text: Arc<String>,
}

impl Source {
    /// A text in one language.
    pub fn new(language: Language, text: impl Into<Arc<String>>) -> Self {
        Self { language, parts: vec![language], text: text.into() }
    }

    /// Chooses the parts to search: the text's own language, any of [`Language::embedded`], or both.
    #[must_use]
    pub fn with_parts(self, parts: Vec<Language>) -> Self {
        Self { parts, ..self }
    }
}

/// Searches texts on one thread for each core, and remembers the patterns and trees that it has parsed.
pub struct Searcher {
    threads: rayon::ThreadPool,
    patterns: Mutex<LruCache<(Query, Language), Compilation>>,
    trees: Mutex<Cache>,
}

impl Searcher {
    /// Starts the threads. At most `cache_bytes` of trees are kept; a tree is about five times the size of its text.
    pub fn new(cache_bytes: usize) -> io::Result<Self> {
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(io::Error::other)?;
        Ok(Self { threads, patterns: Mutex::new(LruCache::unbounded()), trees: Mutex::new(Cache::new(cache_bytes)) })
    }

    /// Says how `query` is understood in `language`, or why it cannot be.
    pub fn plan(&self, query: &Query, language: Language) -> Result<Plan, PatternError> {
        self.threads.install(|| self.compiled(query, language)).map(|compiled| compiled.plan.clone())
    }

    /// Finds `query` in one text.
    pub fn search(&self, query: &Query, source: Source, limits: Limits) -> Result<Found, SearchError> {
        self.threads.install(|| self.search_here(query, &source, limits))
    }

    /// Finds `query` in many texts at once. The results are in the order of `sources`.
    pub fn search_all(&self, query: &Query, sources: &[Source], limits: Limits) -> Vec<Result<Found, SearchError>> {
        self.threads.install(|| sources.par_iter().map(|source| self.search_here(query, source, limits)).collect())
    }

    /// Runs `job` on the searcher's threads, where its calls to the searcher need no further handover.
    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.threads.spawn(job);
    }

    /// The bytes of the trees that are kept at present.
    pub fn cached_bytes(&self) -> usize {
        self.trees.lock().bytes()
    }

    fn search_here(&self, query: &Query, source: &Source, limits: Limits) -> Result<Found, SearchError> {
        u32::try_from(source.text.len()).map_err(|_| SearchError::NotText)?;
        let deadline = Instant::now() + limits.time.min(FOREVER);
        let mut found = Found::default();
        for &part in &source.parts {
            let compiled = self.compiled(query, part)?;
            if !compiled.plan.may_match(&source.text) {
                continue;
            }
            for tree in self.trees(source, part, limits, deadline)? {
                if compiled.repeats_variable && tree.depth > MAX_COMPARED_DEPTH {
                    return Err(SearchError::TooDeep(MAX_COMPARED_DEPTH));
                }
                found.syntax_error = found.syntax_error.into_iter().chain(tree.first_error).min();
                let document = Document::open(Arc::clone(&source.text), tree);
                scan::scan(&compiled, &document.root(), limits.matches, deadline, &mut found)
                    .ok_or(SearchError::TooSlow(limits.time))?;
            }
        }
        found.matches.sort_by_key(|found| (found.range.start, Reverse(found.range.end)));
        let listed = found.matches.len();
        found.matches.dedup_by(|next, kept| next.range == kept.range);
        found.count -= listed - found.matches.len();
        found.matches.truncate(limits.matches);
        Ok(found)
    }

    fn compiled(&self, query: &Query, language: Language) -> Compilation {
        query.check()?;
        let key = (query.clone(), language);
        if let Some(known) = self.patterns.lock().get(&key) {
            return known.clone();
        }
        let compiled = compile(query, language).map(Arc::new);
        let mut patterns = self.patterns.lock();
        patterns.put(key, compiled.clone());
        if patterns.len() > REMEMBERED_PATTERNS {
            patterns.pop_lru();
        }
        compiled
    }

    fn trees(
        &self,
        source: &Source,
        part: Language,
        limits: Limits,
        deadline: Instant,
    ) -> Result<Vec<Arc<Tree>>, SearchError> {
        let key = Key { content: blake3::hash(source.text.as_bytes()), language: source.language, part };
        match self.trees.lock().get(&key) {
            Some(Parsed::Trees(trees)) => return Ok(trees),
            Some(Parsed::TooSlow(tried)) if tried >= limits.time => {
                return Err(SearchError::TooSlow(tried));
            }
            _ => {}
        }
        let grammar = grammar(part).ok_or(PatternError::NoGrammar(part))?;
        let mut regions = Vec::new();
        if part == source.language {
            regions.push(0..source.text.len());
        } else {
            for page in self.trees(source, source.language, limits, deadline)? {
                regions.extend(embedded::regions(&Document::open(Arc::clone(&source.text), page).root(), part));
            }
        }
        let parse = |region: std::ops::Range<usize>| {
            let text = source.text.get(region.clone()).unwrap_or_default();
            Some(Arc::new(Tree::parse(grammar, text, deadline)?.shifted(region.start)))
        };
        let trees: Option<Vec<_>> = regions.into_iter().map(parse).collect();
        self.trees.lock().insert(key, trees.clone().map_or(Parsed::TooSlow(limits.time), Parsed::Trees));
        trees.ok_or(SearchError::TooSlow(limits.time))
    }
}
