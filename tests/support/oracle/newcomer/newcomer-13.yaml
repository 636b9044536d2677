title: A mortgage
givens:
  loan: {from: 100000, to: 400000, step: 5000}
  rate: {from: 3, to: 8, step: 0.25}
  years: {one_of: [15, 20, 25, 30]}
statement: You borrow {{ loan }} euros at {{ rate }}% a year, compounded monthly, for {{ years }} years.
steps:
  monthly: {is: rate / 1200}
  payment: {is: loan * monthly / (1 - (1 + monthly)^(-12 * years)), ask: Find the monthly payment., places: 2}
mistakes:
  yearly: {payment: loan * rate / 100 / (1 - (1 + rate / 100)^-years) / 12, say: You compounded yearly.}
