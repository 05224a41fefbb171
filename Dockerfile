FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run -s build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/data data
COPY --from=build /app/adapters/web/browser adapters/web/browser
COPY --from=build /app/dist dist
RUN install -d -o node -g node -m 700 /data
USER node
ENV HOST=0.0.0.0 PORT=4747 CARAVAN_DATA_DIR=/data MALLOC_ARENA_MAX=2
EXPOSE 4747
HEALTHCHECK --start-period=20s CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["serve"]
