import { zipSync } from "fflate";

export const page = (...reservations) =>
  `<html><script type="application/ld+json">${JSON.stringify(reservations)}</script></html>`;

const secrets = { reservationNumber: "QX7K2P", underName: { name: "Test Passenger" }, ticketToken: "qr:99887766" };
export const SECRETS = /QX7K2P|Passenger|99887766/i;

export const flight = (from, departureTime, to, arrivalTime, more = {}) => ({
  "@type": "FlightReservation",
  ...secrets,
  reservationFor: {
    ...{ flightNumber: "178", airline: { iataCode: "BA" }, departureTime, arrivalTime },
    ...{ departureAirport: { iataCode: from }, arrivalAirport: { iataCode: to } },
  },
  ...more,
});

export const hotel = (name, city, checkinTime, checkoutTime, more = {}) => ({
  "@type": "LodgingReservation",
  ...secrets,
  reservationFor: { name, address: { addressLocality: city } },
  ...{ checkinTime, checkoutTime, ...more },
});

export const show = (name, venue, city, startDate, endDate) => ({
  "@type": "EventReservation",
  ...secrets,
  reservationFor: { name, startDate, endDate, location: { name: venue, address: { addressLocality: city } } },
});

export const calendar = (...lines) =>
  ["BEGIN:VCALENDAR", "VERSION:2.0", "BEGIN:VEVENT", ...lines, "END:VEVENT", "END:VCALENDAR"].join("\r\n");

export const pass = (json) => zipSync({ "pass.json": Buffer.from(JSON.stringify(json)) });

export const mail = (...parts) =>
  [
    ...["From: seller@example.com", "MIME-Version: 1.0", 'Content-Type: multipart/mixed; boundary="cut"', ""],
    ...parts.flatMap(([type, body]) => [
      ...["--cut", `Content-Type: ${type}`, "Content-Transfer-Encoding: base64", ""],
      Buffer.from(body).toString("base64"),
    ]),
    "--cut--",
  ].join("\r\n");
