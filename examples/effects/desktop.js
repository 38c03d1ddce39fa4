import { cube, flip, genie, ripple } from '../../dist/browser/effects.js';

for (const panel of document.querySelectorAll('.window')) {
  const icon = Object.assign(document.createElement('button'), {
    textContent: panel.dataset.icon,
    ariaLabel: panel.querySelector('header').textContent,
  });
  document.querySelector('nav').append(icon);
  let isMinimised = false;
  const toggle = () => {
    genie(panel, icon, { restore: isMinimised, direction: 'down' });
    isMinimised = !isMinimised;
  };
  icon.addEventListener('click', toggle);
  panel.querySelector('.minimise').addEventListener('click', toggle);
}

const form = document.querySelector('form');
ripple(form);
form.rain.addEventListener('change', () => ripple(form, { rain: form.rain.checked ? 3 : 0 }));
form.addEventListener('submit', (event) => {
  event.preventDefault();
  form.result.value = `${form.lengths.value} lengths booked`;
});

const cards = [...document.querySelectorAll('.card')];
for (const [id, turn] of Object.entries({ flip, cube })) {
  document.getElementById(id).addEventListener('click', () => {
    turn(...cards);
    cards.reverse();
  });
}
