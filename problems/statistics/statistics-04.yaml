format: 1
title: A screening test
givens:
  found: {from: 41, to: 89}
  missed: {from: 3, to: 17}
  alarmed: {from: 110, to: 260}
  cleared: {from: 1500, to: 2400}
practice:
  found: {from: 90, to: 130}
statement: >-
  A group of people took a screening test for a disease. A full examination later showed which of them had it.
show:
  - table:
      "": ["Has the disease", "Does not have it"]
      Test positive: [found, alarmed]
      Test negative: [missed, cleared]
steps:
  everyone: {is: found + missed + alarmed + cleared, note: Count everyone.}
  prevalence:
    is: (found + missed) / everyone
    unit: proportion
    places: 3
    ask: What proportion of these people have the disease?
  sensitivity:
    is: found / (found + missed)
    unit: proportion
    places: 3
    ask: Find the probability that someone who has the disease tests positive.
  predictive:
    is: found / (found + alarmed)
    unit: proportion
    places: 3
    ask: Find the probability that someone who tests positive has the disease.
  why:
    ask: Why are those two probabilities so different?
    options:
      rare:
        text: Most people are well, so false alarms outnumber true ones.
        right: true
      test_misses_cases:
        text: The test misses most of the people who have the disease.
        say: The first row shows that it finds most of them. Look at who else tests positive.
      should_be_equal:
        text: The sample is small; in a larger one they would come out equal.
        say: They are different quantities, with different totals underneath. More data would not bring them together.
mistakes:
  counted_positives:
    prevalence: (found + alarmed) / everyone
    say: You counted those who tested positive, and not those who have the disease.
    spot: Having the disease is a row of the table. A test result is a column.
  joint_for_conditional:
    sensitivity: found / everyone
    predictive: found / everyone
    say: You divided by everyone, which gives the probability of both things at once.
    spot: The words after "someone who" name the group to divide by.
  condition_reversed:
    sensitivity: found / (found + alarmed)
    predictive: found / (found + missed)
    say: You turned the condition round. $P(A \mid B)$ is not $P(B \mid A)$.
    spot: The words after "someone who" name the group to divide by.
check: Of the {{ found + alarmed }} people who test positive, {{ alarmed }} are well, so a positive result is more often wrong than right.
