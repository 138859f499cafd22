//! Named samples, pooled over the rounds, and the statistics taken of them.

use std::collections::BTreeMap;

use crate::subject::Subject;

/// One figure for each subject that was measured.
pub type Figures = BTreeMap<Subject, f64>;

/// Keeps the names in the order of their first sample.
#[derive(Default)]
pub struct Samples(Vec<(String, Vec<f64>)>);

impl Samples {
    pub fn add(&mut self, name: &str, value: f64) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, values)) => values.push(value),
            None => self.0.push((name.into(), vec![value])),
        }
    }

    pub fn extend(&mut self, name: &str, values: impl IntoIterator<Item = f64>) {
        values.into_iter().for_each(|value| self.add(name, value));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

#[derive(Default)]
pub struct Pool(BTreeMap<Subject, Samples>);

impl Pool {
    pub fn of(&mut self, subject: Subject) -> &mut Samples {
        self.0.entry(subject).or_default()
    }

    /// The samples of this name in rising order, for each subject that has any.
    pub fn sorted(&self, name: &str) -> BTreeMap<Subject, Vec<f64>> {
        let sorted = |samples: &Samples| {
            let mut values = samples.0.iter().find(|(known, _)| known == name)?.1.clone();
            values.sort_by(f64::total_cmp);
            Some(values)
        };
        let subjects = self.0.iter();
        subjects.filter_map(|(&subject, samples)| Some((subject, sorted(samples)?))).collect()
    }

    pub fn percentile(&self, name: &str, percent: usize) -> Figures {
        self.reduce(name, |sorted| percentile(sorted, percent))
    }

    pub fn median(&self, name: &str) -> Figures {
        self.percentile(name, 50)
    }

    pub fn sum(&self, name: &str) -> Figures {
        self.reduce(name, |values| values.iter().sum())
    }

    pub fn mean(&self, name: &str) -> Figures {
        self.reduce(name, |values| values.iter().sum::<f64>() / values.len() as f64)
    }

    fn reduce(&self, name: &str, statistic: impl Fn(&[f64]) -> f64) -> Figures {
        let subjects = self.sorted(name).into_iter();
        subjects.map(|(subject, values)| (subject, statistic(&values))).collect()
    }
}

/// By nearest rank.
pub fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1]
}
